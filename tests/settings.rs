//! Settings and resources, chosen by name or by id.

use shaderlang::{ClampingStrategy, PointSize, Resource, ResourceKind, Resources, Setting, Settings};

/// The names of the fields in which two values differ, read from their `Debug` form.
fn changed(before: &impl std::fmt::Debug, after: &impl std::fmt::Debug) -> Vec<String> {
    let (before, after) = (format!("{before:?}"), format!("{after:?}"));
    let fields = before.split([',', '{']).zip(after.split([',', '{'])).filter(|(before, after)| before != after);
    fields.map(|(field, _)| field.split(':').next().unwrap().trim().to_owned()).collect()
}

#[test]
fn each_setting_reaches_its_own_field() {
    for setting in Setting::all() {
        assert_eq!((Setting::named(setting.name()), Setting::from_id(setting.id())), (Some(setting), Some(setting)));
        let mut settings = Settings::default();
        assert!(!settings.get(setting));
        settings.set(setting, true);
        assert!(settings.get(setting));
        assert_eq!(changed(&Settings::default(), &settings), [setting.name()]);
    }
    assert_eq!((Setting::named("conventions"), Setting::from_id(256)), (None, None));
}

#[test]
fn each_resource_reaches_its_own_field() {
    for resource in Resource::all() {
        assert_eq!(Resource::named(resource.name()), Some(resource));
        let mut resources = Resources::default();
        let value = resources.get(resource) + 1.0;
        resources.set(resource, value).unwrap();
        assert_eq!(resources.get(resource), value);
        assert_eq!(changed(&Resources::default(), &resources), [resource.name()]);
    }
}

#[test]
fn a_name_is_angles_in_snake_case() {
    let settings = Setting::all().map(|setting| (setting.name(), setting.angle_name()));
    for (ours, angles) in settings.chain(Resource::all().map(|resource| (resource.name(), resource.angle_name()))) {
        let letters = |name: &str| name.replace('_', "").to_lowercase();
        assert!(angles.is_none_or(|angles| letters(angles) == letters(ours)), "{ours}");
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_by_name() {
    let mut resources = Resources::default();
    let refused = [
        ("max_draw_buffers", 1.5, "max_draw_buffers takes a whole number of 32 bits"),
        ("max_draw_buffers", 2147483648.0, "max_draw_buffers takes a whole number of 32 bits"),
        ("max_variable_size_in_bytes", -1.0, "max_variable_size_in_bytes takes a whole number from 0"),
        ("max_variable_size_in_bytes", f64::NAN, "max_variable_size_in_bytes takes a whole number from 0"),
        ("clamping_strategy", 0.0, "clamping_strategy takes 1 or 2"),
    ];
    for (name, value, message) in refused {
        assert_eq!(resources.set(Resource::named(name).unwrap(), value).unwrap_err().to_string(), message);
    }
    assert_eq!(resources, Resources::default());

    for (name, value) in [("clamping_strategy", 2.0), ("max_point_size", 0.5), ("max_variable_size_in_bytes", 1e30)] {
        resources.set(Resource::named(name).unwrap(), value).unwrap();
    }
    assert_eq!((resources.clamping_strategy, resources.max_point_size), (ClampingStrategy::Function, PointSize(0.5)));
    assert_eq!(resources.max_variable_size_in_bytes, usize::MAX);
    assert_eq!(Resource::named("ext_frag_depth").unwrap().kind(), ResourceKind::Switch);
}
