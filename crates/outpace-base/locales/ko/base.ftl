### Errors, times and counts. Model-translated.

## Errors

line-and-column = { $line }번째 줄, { $column }번째 글자
cure = 도움말: { $cure }
copy-again = 파일이 잘렸거나 손상되었습니다. 다시 복사하세요
check-name = 이름과 폴더를 확인하세요
name-a-file = 그 안의 파일을 지정하세요
check-permissions = 파일의 권한을 확인하세요
use-smaller-file = 더 작은 파일을 쓰세요
# Without $reason
cannot-read-missing = 읽을 수 없습니다: 그런 파일이나 폴더가 없습니다
# Without $reason
cannot-read-folder = 읽을 수 없습니다: 폴더입니다
# Without $reason
cannot-read-denied = 읽을 수 없습니다: 권한이 없습니다
cannot-read = 읽을 수 없습니다: { $reason }
binary-data = 이진 데이터이거나 BOM이 없는 UTF-16입니다. { $byte } 바이트가 있습니다
save-as-text = UTF-8 일반 텍스트로 저장하세요

## Counts and times

one-tick = 1틱
tick-count = { $number }틱
one-cell = 1칸
cell-count = { $number }칸
one-row = 1행
row-count = { $number }행
one-column = 1열
column-count = { $number }열
one-case = 케이스 1개
case-count = 케이스 { $number }개
one-number = 숫자 1개
number-count = 숫자 { $number }개
seconds = { $number }초
minutes = { $number }분
hours = { $number }시간
on-date = { $date } { $time }
on-day = { $day }일째 { $time }
ages-ago = 100년도 더 전
ages = 100년 이상
damaged-text = { $encoding } 텍스트인데, 그에 맞지 않는 바이트가 있습니다
