credence_module(core_io USES core_scene core_report
    PRIVATE_USES Qt6::Core nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ${CSV_LIBRARY} ZLIB::ZLIB
    QuaZip::QuaZip)

file(GLOB built_in CONFIGURE_DEPENDS 
    ${PROJECT_SOURCE_DIR}/resources/data/*.csv ${PROJECT_SOURCE_DIR}/resources/lessons/*.credence)
qt_add_resources(core_io resources BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${built_in})
