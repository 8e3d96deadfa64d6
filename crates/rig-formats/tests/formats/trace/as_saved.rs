//! Files as people and spreadsheets save them give the same trace as a clean one.

use rig_core::Value;

use super::{frames, read, subject_at};

const CLEAN: &str = "t,id,x,y,tags,hp\n0,Zoë,-1.234,2,a b,0.5\n0,7,3,4,c,1\n0.5,Zoë,5,6.5,a b,2\n";

#[test]
fn every_spelling_reads_the_same() {
    let rows: Vec<_> = CLEAN.lines().collect();
    let each_line = |edit: fn(&str) -> String| rows.iter().map(|row| edit(row) + "\n").collect();
    let spellings: [String; 20] = [
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "\t").replace('.', ","),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n\n,,,\n# a note, \n"),
        CLEAN.replace('-', "\u{2212}"),
        CLEAN.replace("t,id,x,y,tags", " T ,ID,X,Y,Tags"),
        format!("\u{feff}{CLEAN}"),
        format!("sep=,\n\"Playtest 3; x, y\n\n,,,\n{CLEAN}"),
        format!("\u{feff}{CLEAN}\u{feff}{CLEAN}"),
        format!(",{}\n1,{}\n2,{}\n3,{}", rows[0], rows[1], rows[2], rows[3]),
        [rows[0], rows[3], rows[2], rows[1]].join("\n"),
        each_line(|row| row.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(|row| format!("\"{}\"", row.replace(',', "\",\""))),
        each_line(|row| format!("\"{}\"", row.replace(',', "\", \""))),
        each_line(|row| format!("\"{}\"", row.replace(',', "\",\"").replace('.', ","))),
    ];
    let expected = frames(&read(CLEAN));
    assert_eq!(subject_at(&read(CLEAN), 0.5).position.to_array(), [5.0, 6.5]);
    for spelling in spellings {
        assert_eq!(frames(&read(&spelling)), expected, "{spelling}");
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<_> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect();
        assert_eq!(frames(&read(utf16)), expected);
    }
}

#[test]
fn data_is_text_unless_it_is_plainly_something_else() {
    let cases: [(&str, Value); 7] = [
        ("1e3", 1000.into()),
        ("False", false.into()),
        ("inf", f64::INFINITY.into()),
        ("Nan", "Nan".into()),
        ("\"1,2\"", "1,2".into()),
        ("'12", "12".into()),
        ("'", "".into()),
    ];
    for (cell, value) in cases {
        let subject = subject_at(&read(format!("t,id,x,y,isBoss\n0,a,0,0,{cell}")), 0.0);
        assert_eq!(subject.data.get("isBoss"), Some(&value));
    }
}

#[test]
fn a_trace_pasted_with_its_markdown_fence_reads_the_same() {
    let pasted = format!("```csv\n{}\n```\n", CLEAN.trim_end());
    assert_eq!(frames(&read(pasted)), frames(&read(CLEAN)));
}
