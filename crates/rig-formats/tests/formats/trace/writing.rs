use proptest::{collection, num, option, prelude::*, sample::select, test_runner::RngSeed};
use rig_core::{Call, Data, Id, Name, Rig, Subject, Value, Vec2};
use rig_formats::{Recorder, Trace};

use super::{frames, read};

const SCREEN: Call = Call::Resize(Vec2::new(1280.0, 720.0));

pub(super) fn csv(recorder: &Recorder) -> String {
    let mut bytes = Vec::new();
    recorder.write_to(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn names_that_look_like_formulas_stay_text() {
    for name in ["=1+1", "+a", "-a", "@a", "\ta", "\ra"] {
        let subject = Subject::named(name, [-1.0, 0.0])
            .with_tags(name)
            .with_data(Data::new().with(name, name));
        let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
        rig.signal(name);
        rig.step(0.0, [&subject]);
        recorder.record(&rig).unwrap();
        let csv = csv(&recorder);
        assert_eq!(csv.matches(&format!("'{name}")).count(), 5, "{csv}");
        let signals = vec![SCREEN, Call::Signal(name.into(), Data::new())];
        assert_eq!(frames(&read(csv)), [(0.0, vec![subject], signals)]);
    }
}

#[test]
fn what_a_trace_cannot_hold_is_reported_and_the_rest_recorded() {
    let good = Subject::new(1, [1.0, 2.0]);
    let wide: Data = (0..999).map(|n| (n.to_string(), n)).collect();
    let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
    assert!(recorder.record(&rig).unwrap_err().message().contains("not been stepped"));
    rig.signal_with("a", wide);
    rig.step(1.0, [&good]);
    assert!(recorder.record(&rig).unwrap_err().message().contains("1,000 columns"));
    assert_eq!(frames(&read(csv(&recorder))), [(1.0, vec![good], vec![SCREEN])]);
}

#[test]
fn a_signal_with_a_reserved_name_stays_a_signal() {
    let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
    rig.signal("rig.cut");
    rig.step(1.0, [Subject::default()]);
    recorder.record(&rig).unwrap();
    assert_eq!(
        frames(&read(csv(&recorder)))[0].2,
        [SCREEN, Call::Signal("rig.cut".into(), Data::new())]
    );
}

#[test]
fn saving_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.csv");
    let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
    for time in [1.0, 2.0] {
        rig.step(1.0, [Subject::default()]);
        recorder.record(&rig).unwrap();
        recorder.save(&path).unwrap();
        assert_eq!(Trace::load(&path).unwrap().end(), time);
    }
    let taken = folder.path().join("taken");
    std::fs::create_dir(&taken).unwrap();
    assert!(recorder.save(&taken).unwrap_err().message().contains("cannot be written"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

fn text() -> impl Strategy<Value = Name> {
    let awkward = "|nil|t|id|x|X|tags|signal|gone|scale|rig.name|7|07|1,5|1.234|TRUE|NaN|id:3|#|hp";
    prop_oneof![
        select(awkward.split('|').collect::<Vec<_>>()).prop_map(Name::from),
        "[-a1 ,;'\"=#é\t\r\n\u{a0}\u{feff}\u{2212}]{0,4}".prop_map(Name::from),
    ]
}

fn number() -> impl Strategy<Value = f32> + Clone {
    use num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![
        Just(0.0),
        Just(1.234),
        -9.0..9.0f32,
        (POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO).prop_map(|any| any % 1e12)
    ]
}

fn vector() -> impl Strategy<Value = Vec2> {
    (number(), number()).prop_map(Vec2::from)
}

fn data() -> impl Strategy<Value = Data> {
    let value = prop_oneof![
        text().prop_map(Value::from),
        (any::<f64>() | num::f64::INFINITE).prop_map(Value::from),
        any::<bool>().prop_map(Value::from),
        any::<u64>().prop_map(|id| Id::new(id).into()),
    ];
    collection::vec((text(), value), 0..3).prop_map(Data::from_iter)
}

fn subject() -> impl Strategy<Value = Subject> {
    let who = prop_oneof![
        text().prop_map(|name| Subject::named(name, Vec2::ZERO)),
        (0..3u64, option::of(text())).prop_map(|(id, name)| {
            let mut subject = Subject::new(id, Vec2::ZERO);
            subject.name = name;
            subject
        }),
    ];
    let numbers = collection::vec(number(), 4);
    (who, vector(), option::of(vector()), vector(), numbers, any::<bool>(), text(), data())
        .prop_map(|(mut subject, position, velocity, size, numbers, teleported, tags, data)| {
            (subject.position, subject.velocity) = (position, velocity);
            subject
                .with_size(size.abs())
                .with_padding(numbers[0].abs())
                .with_weight(numbers[1].abs())
                .with_linger(numbers[2].abs())
                .with_progress(numbers[3])
                .with_teleport(teleported)
                .with_tags(tags)
                .with_data(data)
        })
}

fn signal() -> impl Strategy<Value = Call> {
    let name = text().prop_filter("reserved", |name| !name.starts_with("rig."));
    prop_oneof![
            4 => (name, data()).prop_map(|(name, data)| Call::Signal(name, data)),
            1 => Just(Call::Cut),
            1 => vector().prop_map(|size| Call::Resize(size.abs())),
            1 => vector().prop_map(Call::ShiftOrigin),
            1 => (0.0..4.0).prop_map(Call::TimeScale),
    1 => (0.0..1.0f32).prop_map(Call::MotionScale),
    1 => (0.0..1.0f32).prop_map(Call::Shake),
    1 => Just(Call::Skip),
        ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_recording_reads_back_exactly(
        steps in collection::vec(
            (prop_oneof![Just(0.0), 1e-6..1.0f64, 1.0..1e6f64], collection::vec(subject(), 0..6), collection::vec(signal(), 0..3)),
            1..8,
        ),
    ) {
        let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
        let mut recorded = Vec::new();
        for (dt, mut subjects, signals) in steps {
            subjects.sort_by_key(|subject| subject.id);
            subjects.dedup_by_key(|subject| subject.id);
            signals.iter().for_each(|call| rig.call(call));
            rig.step(dt, &subjects);
            recorder.record(&rig).unwrap();
            recorded.push((rig.time(), subjects, rig.calls().to_vec()));
        }
        let played = frames(&read(csv(&recorder)));
        prop_assert_eq!(played.len(), recorded.len());
        for ((time, mut subjects, calls), expected) in played.into_iter().zip(recorded) {
            subjects.sort_by_key(|subject| subject.id);
            // Steps that take no time are set a few nanoseconds apart.
            prop_assert!((time - expected.0).abs() < 1e-7);
            prop_assert_eq!((subjects, calls), (expected.1, expected.2));
        }
    }
}

#[test]
fn data_may_have_a_name_that_is_reserved_for_columns() {
    let data = Data::new().with("rig.version", 2).with("RIG.name", 3);
    let subject = Subject::new(1, [0.0, 0.0]).with_data(data.clone());
    let (mut rig, mut recorder) = (Rig::default(), Recorder::new());
    rig.signal_with("hit", data.clone());
    rig.step(0.0, [&subject]);
    recorder.record(&rig).unwrap();
    let calls = vec![SCREEN, Call::Signal("hit".into(), data)];
    assert_eq!(frames(&read(csv(&recorder))), [(0.0, vec![subject], calls)]);
}
