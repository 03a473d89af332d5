credence_module(core_io USES core_scene core_report
    PRIVATE_USES Qt6::Core nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ${CSV_LIBRARY})
