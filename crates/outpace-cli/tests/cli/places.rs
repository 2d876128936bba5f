use std::fs;

use crate::site::{Site, grid};

fn report(csv: impl AsRef<[u8]>, args: &[&str]) -> Vec<u8> {
    let site = Site::new();
    site.put("homes.csv", csv).usual("crs = 'EPSG:32613'", "");
    site.json("deadline", &[&["--places", "@homes.csv", "--report", "@out.csv"], args].concat());
    fs::read(site.path("out.csv")).unwrap()
}

fn rows(csv: impl AsRef<[u8]>, args: &[&str]) -> Vec<String> {
    String::from_utf8_lossy(&report(csv, args)).lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn each_row_comes_back_with_its_status() {
    let csv = "home,x,y\nA,500005,4400015\nB,500035,4400015\nC,500005,4400005\nD,499990,4400015\nE,,n/a\n";
    let expected = [
        "A,500005,4400015,deadline,80.00,30.00,gate,0,2,-104.999708,39.750043,0.0,",
        "B,500035,4400015,no-deadline,,0.00,gate,,,,,0.0,",
        "C,500005,4400005,blocked,,,,,,,,0.0,",
        "D,499990,4400015,off-map,,,,,,,,,",
        "E,,n/a,no-coordinates,,,,,,,,,",
    ];
    assert_eq!(rows(csv, &[]), expected);
    let snapped = rows(csv, &["--snap", "12"]);
    assert!(
        snapped[2].contains("deadline,70.00,40.00")
            && snapped[2].ends_with(",10.0,")
            && snapped[3] == expected[3],
        "{snapped:?}"
    );
    assert!(rows(csv, &["--snap", "15"])[3].ends_with(",15.0,"));
}

#[test]
fn csv_as_spreadsheets_save_it() {
    let clean = "name,Latitude,Longitude\nA,39.75004,-104.99994\n";
    let wide = "\u{feff}"
        .encode_utf16()
        .chain(clean.replace(',', "\t").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        format!("sep=;\n{}", clean.replace(',', ";").replace('.', ",")),
        format!("Homes,,\n,,\n{clean},,\n\n"),
        "\"name\", LAT , Lon \n\"A,\nB\",\"39,75004\", -104.99994 ".to_owned(),
        "name,HomeLat,HomeLon\nA,39.75004°,−104.99994°".to_owned(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        let text = rows(&bytes, &[]).concat().replace([',', ';', '\t', '.', '"'], "");
        assert!(text.contains("deadline80003000gate"), "{}: {text}", bytes.escape_ascii());
    }
    assert!(
        report(b"name;row;col\nCaf\xe9;0;0", &[])
            .ends_with(b"Caf\xe9;0;0;deadline;80.00;30.00;gate;0;2;-104.999708;39.750043;0.0;\n")
    );
    assert!(report("row,col,Status\n0,0,sold", &[]).starts_with(b"row,col,Status,outpace_status,"));
    assert!(rows("a,b\n4400015,500005", &["--columns", "b,a"])[0].contains("deadline"));
}

#[test]
fn a_long_list_of_degree_signs_in_a_code_page_is_read() {
    for row in [&b"39.75004\xb0,-104.99994\xb0\n"[..], b"39\xb045'0.14N,104\xb059'59.78W\n"] {
        let written = report([b"lat,lon\n", &row.repeat(100)[..]].concat(), &[]);
        let found = String::from_utf8_lossy(&written).matches(",deadline,80.00").count();
        assert_eq!(found, 100, "{}", row.escape_ascii());
    }
}

#[test]
fn marks_between_thousands_are_not_decimal_marks() {
    for row in ["500,005;4,400,015", "500.005,0;4.400.015,0", "500 005;4\u{a0}400\u{a0}015.0"] {
        assert!(rows(format!("x;y\n{row}"), &[])[0].contains(";deadline;80"), "{row}");
    }
    assert!(
        rows("lat,lon\n39 45,-104 59\n39°75',-104°59'\n39W,104N", &[])
            .iter()
            .all(|row| row.contains("no-coordinates"))
    );
}

#[test]
fn text_that_would_run_as_a_formula_stays_text() {
    let row = &rows("row,col,a,b,c,d,e\n0,0,=1+1,@SUM(A1),+x, -2+3,-4.5\n", &[])[0];
    assert!(row.starts_with("0,0,'=1+1,'@SUM(A1),'+x,' -2+3,-4.5,"), "{row}");
    assert!(
        rows("row,col,a,b\n0,0,＝1+1,\u{3000}＠A1\n", &[])[0]
            .starts_with("0,0,'＝1+1,'\u{3000}＠A1,")
    );
}

#[test]
fn a_table_that_cannot_be_trusted_is_refused() {
    let site = Site::new();
    for (csv, phrase) in [
        ("lon,lat\n39.75004,-104.99994", "seem swapped"),
        ("y,x\n-104.99994,39.75004", "seem swapped"),
        ("ALon,ALat,BLon,BLat\n", "--columns ALon,ALat or --columns BLon,BLat"),
        ("name,street\nA,B", "It has: name, street"),
        ("name,x,y\nSmith, J,1,2", "line 2: this row has more fields"),
        ("x,y,name\n1,2,\"A\n3,4,B", "line 2: a quote opens"),
        ("name,x,y\n\"A,1,2\n\"B\",3,4\nC,5,6", "line 2: a quote opens"),
        ("PK\x03\x04", "workbook"),
        ("\n", "empty"),
    ] {
        site.put("homes.csv", csv)
            .usual("crs = 'EPSG:32613'", "")
            .run("deadline", &["--places", "@homes.csv"])
            .assert_refused(&["homes.csv", phrase]);
    }
}

#[test]
fn a_moved_place_walks_and_must_be_off_its_own_cell_in_time() {
    let site = Site::new();
    site.put("homes.csv", "row,col\n1,3\n1,2").put("fire", grid("inf inf inf inf/inf inf 0 7"));
    let args =
        ["--places", "@homes.csv", "--snap", "10", "--report", "@out.csv", "-o", "@out.geojson"];
    let found = site.usual("crs = 'EPSG:32613'", "").json("deadline", &args);
    assert_eq!(
        ["deadline", "too-late", "no-deadline"].map(|status| &found["places"][status]),
        [1, 1, 0]
    );

    let report = fs::read_to_string(site.path("out.csv")).unwrap();
    assert!(
        report.contains("\n1,3,deadline,2.00,10.00,gate,1,3,")
            && report.contains("\n1,2,too-late,-5.00,"),
        "{report}"
    );
    assert!(fs::read_to_string(site.path("out.geojson")).unwrap().contains("\"deadline_s\":2.0"));
}

#[test]
fn rows_that_stray_quotes_merge_are_refused_with_any_line_ends() {
    let site = Site::new();
    site.usual("", "");
    for line_end in ["\n", "\r\n", "\r"] {
        let errors = |csv: &str| {
            site.put("homes.csv", csv.replace('\n', line_end))
                .run("deadline", &["--places", "@homes.csv"])
                .err
        };
        for (csv, phrase) in [
            (
                "name,row,col,note\nA,0,3,two dogs\nB,0,2,\"\nC,0,0,\"\nD,0,1,x",
                "line 3: quotes join the lines up to 4 ",
            ),
            (
                "name,row,col\n\n\"Old mill,0,0\nFarm,0,0\n\"Big house,0,3",
                "line 3: quotes join the lines up to 5 ",
            ),
            ("name,row,col\n\"Two\nlines\",0,0\n\nB,,", "first on line 5"),
            ("name,row,col\nA,0,0\nB,C,0,0", "line 3: this row has more"),
        ] {
            assert!(errors(csv).contains(phrase), "{}", errors(csv));
        }
        assert!(!errors("name,row,col\n\"1 Mill Lane\nTown\",0,0").contains("quotes"));
    }
}

#[test]
fn a_report_is_in_the_code_page_of_its_list() {
    // In Shift-JIS: "name", "Yamada's house", and a formula with a full-width sign.
    let csv = b"\x96\xbc\x91\x4f,row,col\n\x8e\x52\x93\x63\x82\xb3\x82\xf1\x82\xcc\x89\xc6,0,0\n\x81\x811+1,0,1\n";
    let found = report(csv, &[]);
    let lines: Vec<_> = found.split(|&byte| byte == b'\n').collect();
    assert!(
        lines[0].starts_with(&csv[..12])
            && lines[1].starts_with(&csv[13..29])
            && lines[2].starts_with(b"'\x81\x81")
    );
}
