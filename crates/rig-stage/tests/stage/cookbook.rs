//! The cookbook's scenarios can fail: each misses any key that is taken out of its policy.

use std::fs;

use rig_stage::Scenario;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/scenarios/cookbook");

/// Stands in for `rig.policy`.
const WITHOUT: &str = "local function without(policy)
  policy[KEY] = nil
  for _, shot in pairs(policy.shots) do shot[KEY] = nil end
  return rig.policy(policy)
end";

/// The keys that a policy's text gives to the policy and to its shots.
fn keys(policy: &str) -> Vec<&str> {
    let (mut keys, mut depth, mut in_shots) = (Vec::new(), 0, false);
    let words: Vec<&str> = policy.split_whitespace().collect();
    for three in words.windows(3) {
        let (before, word, after) = (three[0], three[1], three[2]);
        depth += before.matches('{').count();
        depth -= before.matches('}').count();
        let is_key = after == "=" && before != "local" && !word.contains('.');
        if is_key && (depth == 1 || depth == 3 && in_shots) {
            in_shots = depth == 3 || word == "shots";
            keys.push(word);
        }
    }
    keys
}

#[test]
fn every_key_of_a_recipe_is_needed_by_its_scenario() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{FOLDER}/tour.lua"), folder.path().join("tour.lua")).unwrap();
    let file = folder.path().join("a_test.lua");
    let mut tried = 0;
    for entry in fs::read_dir(FOLDER).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        for (index, rest) in text.split("policy = rig.policy").skip(1).enumerate() {
            let policy = rest.split("\n    },\n").next().unwrap();
            let passes_without = |key: &str| {
                let without = WITHOUT.replace("KEY", &format!("{key:?}"));
                let text = format!("{without}\n{}", text.replace("rig.policy", "without"));
                fs::write(&file, text).unwrap();
                let scenario = &Scenario::load(&file).unwrap()[index];
                let passes = |case| scenario.play(case).is_ok_and(|run| run.failures.is_empty());
                scenario.cases().iter().all(passes)
            };
            assert!(passes_without("nothing"), "it fails even when whole: {policy}");
            // A plain height, like `unit`, only sets the scale of a scene.
            let scale = if policy.contains("zoom = { height = 18") { "zoom" } else { "unit" };
            for key in
                keys(policy).into_iter().filter(|key| !["shots", "unit", scale].contains(key))
            {
                assert!(!passes_without(key), "it passes without `{key}`: {policy}");
                tried += 1;
            }
        }
    }
    assert!(tried > 50, "only {tried} keys were found");
}
