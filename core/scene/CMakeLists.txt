credence_module(core_scene USES core_base PRIVATE_USES core_math PkgConfig::muparser)

# Each bundled table's rows become a list of numbers that bundled_data.cpp includes.
foreach(name mauna_loa nile)
    set(table ${PROJECT_SOURCE_DIR}/resources/data/${name}.csv)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(STRINGS ${table} rows REGEX "^[0-9]")
    list(JOIN rows ",\n" numbers)
    file(CONFIGURE OUTPUT bundled/${name}.inc CONTENT "${numbers}\n")
endforeach()
target_include_directories(core_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
