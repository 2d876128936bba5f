### The checker. Model-translated.

## Mistakes

mistake-runner-wins-ties = 주자가 위험과 같은 틱에 칸에 들어갑니다. 반드시 더 먼저 도착해야 합니다.
mistake-exit-loses-ties = 출구에서 동시에 도착하면 진 것으로 칩니다. 출구에서만은 주자가 이깁니다.
mistake-first-source-only = 첫 번째 발원지만 퍼집니다. 모든 발원지를 처음부터 큐에 넣어야 합니다.
mistake-last-source-only = 발원지를 찾을 때마다 앞의 것을 덮어써서 마지막 발원지만 퍼집니다.
mistake-never-counts-as-burning = 위험이 끝내 오지 않는 칸을 이미 도착한 칸으로 칩니다. 그 칸의 시각이 무한대가 아니라 0이나 -1인 것 같습니다.
mistake-step-off-miscounted = 시간이 1만큼 어긋납니다. 가장자리 밖으로 나가는 데에는 정확히 한 번의 이동이 더 듭니다.
mistake-hazard-early = 위험이 각 칸에 한 틱 일찍 도착합니다.
mistake-hazard-crosses-walls = 위험이 벽을 뚫고 퍼집니다.
mistake-hazard-enters-shelter = 위험이 대피소로 퍼집니다. 위험은 대피소에 들어가거나 지나갈 수 없습니다.
mistake-taken-before-moving = 주자가 막 떠나는 칸에 위험이 오면 진 것으로 칩니다. 그 이동은 안전합니다.
mistake-rows-and-columns-swapped = 행의 수와 열의 수가 뒤바뀌었습니다.
mistake-counter-overflows = 카운터가 넘칩니다. 시간에는 8비트나 16비트보다 큰 자료형이 필요합니다.
mistake-sources-one-by-one = 발원지마다 따로 탐색하면서 앞선 탐색의 시각을 그대로 둡니다. 모든 발원지를 한 큐에서 시작해야 합니다.
mistake-source-counts-as-never = 시각 0이 "도착하지 않음"도 뜻해서, 발원지 칸을 위험이 오지 않는 칸으로 칩니다.
mistake-edge-start-missed = 가장자리에서 시작하는 주자가 이미 가장자리에 있음을 알아채지 못합니다.
mistake-last-exit-counts = 첫 출구를 찾은 뒤에도 탐색을 계속해서, 나중의 출구가 답을 덮어씁니다.
mistake-failure-misspelt = 탈출할 수 없을 때의 출력은 { $printed }이지만, 채점기가 원하는 것은 { $wanted }입니다.
work-diagnosing = 실수를 찾는 중

## Verdicts

no-output = (없음)
headline-undecided = 판정 없음: 입력 { $passed }개는 통과했습니다 (시드 { $seed }). 그다음 입력은 여기서 판정할 수 없습니다. { $why }.
headline-accepted = AC: 시도한 입력 { $tried }개를 모두 맞혔습니다 (시드 { $seed }). 가장 느린 실행은 { $slowest }초였고, 허용 시간은 { $limit }초입니다.
no-proof = 이것이 증명은 아닙니다. 시드를 바꾸면 다른 지도를 시험합니다.
headline-failed = { $code }: { $tried }번째 입력에서 { $verdict } (시드 { $seed }).
smallest-found = 찾아낸 가장 작은 반례:
smallest-in-time = 주어진 시간 안에 찾아낸 가장 작은 반례:
judges-limit = 채점기의 실제 제한은 { $seconds }초이며, 느린 언어는 추가 시간을 받기도 합니다.
likely-mistake = 유력한 실수: { $mistake }
clue = 단서: { $clue }
no-clue = 이 프로그램의 모든 답에 들어맞는 알려진 실수도, 단서도 찾지 못했습니다.
work-shrinking = 반례를 줄이는 중
work-testing = 시드 { $seed } 시험 중
work-timing = 혼자 실행해서 시간을 다시 재는 중
still-running = { $seconds }초가 지나도 끝나지 않았습니다.
printed-too-much = 어떤 답보다도 훨씬 많이 출력했습니다.
ended-with = 비정상 종료했습니다: { $how }.
verdict-accepted = 맞았습니다
verdict-wrong-answer = 틀렸습니다
verdict-runtime-error = 런타임 에러
verdict-time-limit-exceeded = 시간 초과
verdict-output-limit-exceeded = 출력 초과
verdict-no-verdict = 판정 없음
first-wrong-case = 처음으로 다른 것은 { $case }번째 케이스입니다.
route-form = YES 다음에는 이동 횟수를, 그다음에는 이동을 한 단어로 출력해야 합니다.
route-length = 이동이 { $length }번이라고 했지만 { $given }번을 출력했습니다. 최대 { $most }번까지 허용됩니다.
move-unknown = U, D, L, R 중 하나가 아닙니다
move-off-map = 지도 밖으로 나갑니다
move-into-wall = { $cell } 칸의 벽으로 들어갑니다
move-too-late = 위험이 { $tick }틱에 도착하는 { $cell } 칸으로 갑니다
wrong-move = { $number }번째 이동({ $letter }): { $what }.
route-ends-inside = 경로가 가장자리가 아닌 { $cell } 칸에서 끝납니다.

## Features of a map

when-no-source = 발원지가 없는
hint-no-source = 발원지가 꼭 있다고 가정해서, 값이 없는 변수나 빈 큐를 쓰는 것일 수 있습니다.
when-many-sources = 발원지가 여럿인
hint-many-sources = 모든 발원지를 시각 0에 한 큐에 넣지 않았거나, 한 틱에 일부만 퍼지는 것일 수 있습니다.
when-runner-on-edge = 주자가 가장자리에서 시작하는
hint-runner-on-edge = 시작 칸이 출구인지 확인하지 않거나, 범위를 확인하기 전에 이웃 칸을 읽는 것일 수 있습니다.
when-runner-inside = 주자가 움직여야 탈출할 수 있는
hint-runner-inside = 주자가 움직이는 방식이나 이동 횟수를 세는 방식에 문제가 있을 수 있습니다.
when-not-square = 지도가 정사각형이 아닌
hint-not-square = 반복문, 범위 검사, 배열 크기 중 어딘가에서 행과 열을 혼동한 것일 수 있습니다.
when-thin-map = 지도의 너비나 높이가 한 칸인
hint-thin-map = 범위를 확인하기 전에 이웃 칸을 읽거나, 양쪽 가장자리가 서로 다르다고 가정한 것일 수 있습니다.
when-tie = 위험과의 동시 도착이 답을 가르는
hint-tie = `<` 대신 `<=`를 썼거나, 각 틱에서 주자가 위험보다 먼저 움직이는 것일 수 있습니다.
when-close-call = 어디선가 주자가 위험보다 딱 한 틱 빠른
hint-close-call = 위험이 한 틱 빠르거나, 주자가 이미 떠난 칸 때문에 지는 것일 수 있습니다.
when-unreached-cells = 위험이 주자가 있는 구역에 끝내 오지 않는
hint-unreached-cells = "도착하지 않음"을 0이나 -1 같은 시각으로 나타냈거나, 반복문이 위험을 끝없이 기다리는 것일 수 있습니다.
when-no-way-out = 탈출할 수 없는
hint-no-way-out = 실패할 때의 단어가 틀렸거나 출력되지 않거나, 주자가 막혀야 할 곳을 지나가는 것일 수 있습니다.
when-several-exits = 도착 시각이 서로 다른 출구들이 있는
hint-several-exits = 나중의 출구가 첫 출구를 덮어쓰거나, 너비 우선 탐색이 아닌 것일 수 있습니다.
when-several-routes = 어떤 칸까지 가는 경로가 여럿인
hint-several-routes = 깊이 우선 탐색을 하거나, 방문 표시를 너무 늦게 하거나 다시 지우는 것일 수 있습니다.
when-forks = 주자에게 갈림길이 있는
hint-forks = 시간을 틱마다가 아니라 큐에 넣거나 꺼낼 때마다 세거나, 깊이 우선 탐색을 하는 것일 수 있습니다.
when-hazard-matters = 위험 때문에 답이 달라지는
hint-hazard-matters = 위험이 덜 퍼지거나 늦게 퍼지거나, 주자가 움직일 때 위험을 확인하지 않는 것일 수 있습니다.
when-some-source = 발원지가 있는
hint-some-source = 위험이 퍼지는 부분이나 그 시각을 쓰는 부분이 틀린 것일 수 있습니다.
when-has-escape = 탈출할 수 있는
hint-has-escape = 시간을 잘못 세거나, 어떤 출구를 보지 못하는 것일 수 있습니다.

## Clues

when-both = { $first }, 그리고 { $second }
fails-only-when = 실패하는 것은 "{ $when }" 경우뿐입니다
fails-whenever = "{ $when }" 경우에는 항상 실패합니다
fails-most-often = "{ $when }" 경우에 가장 자주 실패합니다
fails-tally = { $link }. 그런 지도 { $such }개 중 { $failed }개, 나머지 { $others }개 중 { $others_failed }개에서 실패했습니다.
each-misses-escape = 오답 { $count }개는 모두 탈출할 수 없다고 답한 것입니다.
hint-misses-escape = 위험이 너무 많이 퍼지거나, 주자가 안전한 칸에 들어가지 못하는 것일 수 있습니다.
each-invents-escape = 오답 { $count }개는 모두 없는 탈출 경로를 찾은 것입니다.
hint-invents-escape = 주자가 위험이 덮친 칸에 들어가거나, 위험이 덜 퍼지는 것일 수 있습니다.
each-answer-too-large = 오답 { $count }개는 모두 정답보다 큰 수입니다.
hint-answer-too-large = 너비 우선 탐색이 아니거나, 이동 말고도 시간을 세는 것일 수 있습니다.
each-answer-too-small = 오답 { $count }개는 모두 정답보다 작은 수입니다.
hint-answer-too-small = 이동 하나를 세지 않거나, 주자가 막힌 길로 가는 것일 수 있습니다.
fails-after-another-case = 다른 케이스 뒤에서만 실패합니다. 이 케이스 { $cases }개를 하나씩 따로 넣으면 모두 통과합니다.
hint-after-another-case = 케이스 사이에 큐, 배열, 플래그를 초기화하지 않았거나, 답 뒤에 줄바꿈이 없는 것일 수 있습니다.
work-clues = 단서를 찾는 중
fails-large-short-route = 경로가 짧아도 큰 지도에서 실패합니다. { $passes }에서는 통과하고 { $fails }에서는 실패합니다.
fails-large = 큰 지도에서 실패합니다. { $passes }에서는 통과하고 { $fails }에서는 실패합니다.
fails-long-route = 긴 경로에서 실패합니다. 같은 복도에서, 끝까지 { $passes }번 이동할 때는 통과하고 { $fails }번 이동할 때는 실패합니다.
hint-long-route = 무한대로 쓴 수가 너무 작거나, 시간이 자료형을 넘치거나, 재귀가 너무 깊은 것일 수 있습니다.
slow-on-large = 큰 지도에서 너무 느립니다. { $passes }에서 { $seconds }초가 걸리고, { $fails }에서는 제한을 넘습니다.
hint-slow-sources = 리스트의 맨 앞을 `pop(0)`이나 `shift()`로 꺼내거나, 발원지마다 따로 탐색하는 것일 수 있습니다.
hint-slow-route = 틱마다 지도 전체를 훑거나 복사하거나, 칸마다 경로를 복사해 두는 것일 수 있습니다.
hint-slow-field = 칸을 거듭 방문하는 것일 수 있습니다. 큐에서 꺼낼 때에야 방문 표시를 하거나, 표시를 지우거나, 틱마다 전부 훑는 경우입니다.
hint-small-array = 배열이 가장 큰 지도를 담기에 작은 것일 수 있습니다.
hint-large-map = 재귀가 너무 깊거나, 큐나 수의 범위가 너무 작거나, 메모리가 부족한 것일 수 있습니다.
hint-always = 입력 형식을 다르게 읽거나, 답 말고도 출력하거나, 다른 문제의 코드일 수 있습니다.
fails-always = 시도한 지도 { $all }개 모두에서 실패합니다.
it-fails = { $how }
it-also-fails = 그 경우를 빼면: { $how }
