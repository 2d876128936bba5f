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
        snapped[2].contains("deadline,80.00")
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
fn marks_between_thousands_are_not_decimal_marks() {
    for row in ["500,005;4,400,015", "500.005,0;4.400.015,0", "500 005;4\u{a0}400\u{a0}015.0"] {
        assert!(rows(format!("x;y\n{row}"), &[])[0].contains(";deadline;80"), "{row}");
    }
    assert!(
        rows("lat,lon\n39 45,-104 59\n39°45',-104°59'", &[])
            .iter()
            .all(|row| row.contains("no-coordinates"))
    );
}

#[test]
fn text_that_would_run_as_a_formula_stays_text() {
    let row = &rows("row,col,a,b,c,d,e\n0,0,=1+1,@SUM(A1),+x, -2+3,-4.5\n", &[])[0];
    assert!(row.starts_with("0,0,'=1+1,'@SUM(A1),'+x,' -2+3,-4.5,"), "{row}");
}

#[test]
fn a_table_that_cannot_be_trusted_is_refused() {
    let site = Site::new();
    for (csv, phrase) in [
        ("lon,lat\n39.75004,-104.99994", "seem swapped"),
        ("x,y\n-104.99994,39.75004", "seem to be longitude and latitude"),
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
fn a_moved_place_that_is_itself_reached_gets_a_warning() {
    let site = Site::new();
    site.put("homes.csv", "row,col\n1,3")
        .put("fire", grid("inf inf inf inf/inf inf inf 7"))
        .usual("", "");
    let ran = site.run("deadline", &["--places", "@homes.csv", "--snap", "10"]);
    assert!(ran.out.contains("no-deadline") && ran.out.ends_with(",10.0,7.00\n"), "{}", ran.out);
    assert!(ran.err.contains("reaches 1 of the moved places"), "{}", ran.err);
}
