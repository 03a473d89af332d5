set(CMAKE_AUTOMOC ON)

credence_module(ui/system 1 USES core_course Qt6::Gui PRIVATE_USES ZLIB::ZLIB QuaZip::QuaZip)
qt_add_resources(ui_system picture_sets PREFIX / OPTIONS --no-compress BASE ../resources FILES
    ../resources/data/brain.npz ../resources/data/clothes.npz)

# MathJax comes from npm, and esbuild makes one script of it that Node.js and a web page can run.
find_program(CREDENCE_NPM npm REQUIRED)
find_program(CREDENCE_NODE node REQUIRED)
set(maths ${CMAKE_CURRENT_SOURCE_DIR}/maths)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/typesetter.js
    COMMAND ${CREDENCE_NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND node_modules/.bin/esbuild typesetter.ts --bundle --minify --target=es2020 --global-name=credenceMaths
        --define:PACKAGE_VERSION=\"3\" --legal-comments=none --log-level=warning --outfile=${CMAKE_CURRENT_BINARY_DIR}/typesetter.js
    DEPENDS maths/typesetter.ts maths/geometry.ts maths/package-lock.json WORKING_DIRECTORY ${maths} VERBATIM)
add_library(ui_maths STATIC maths/mathjax.cpp)
credence_compile(ui_maths 1)
credence_headers(ui_maths PUBLIC ui/maths)
target_link_libraries(ui_maths PRIVATE core_data Qt6::Core)
target_compile_definitions(ui_maths PRIVATE CREDENCE_NODE="${CREDENCE_NODE}")
qt_add_resources(ui_maths typesetter PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${CMAKE_CURRENT_BINARY_DIR}/typesetter.js)

add_executable(typeset_course typeset_course.cpp)
target_link_libraries(typeset_course PRIVATE ui_maths ui_system)
file(GLOB lessons CONFIGURE_DEPENDS ../resources/lessons/*.credence)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/course_maths.json
    COMMAND typeset_course ${CMAKE_CURRENT_BINARY_DIR}/course_maths.json
    DEPENDS ${lessons} ${CMAKE_CURRENT_BINARY_DIR}/typesetter.js ../core/course/markup.cpp VERBATIM)
credence_module(ui/course_maths 1 PRIVATE_USES core_course Qt6::Core)
qt_add_resources(ui_course_maths course_maths PREFIX / OPTIONS --no-compress BASE ${CMAKE_CURRENT_BINARY_DIR}
    FILES ${CMAKE_CURRENT_BINARY_DIR}/course_maths.json)

credence_module(ui/style 1 USES core_page Qt6::Widgets Qt6::Svg)
credence_module(ui/plot 1 USES ui_style PRIVATE_USES Qt6::Charts)
credence_module(ui/controls 1 USES core_live ui_style)
credence_module(ui/document 1 USES core_live ui_system PRIVATE_USES Qt6::Concurrent)
credence_module(ui/lesson 1 USES ui_document ui_plot)
credence_module(ui/publish 1 USES ui_lesson PRIVATE_USES ui_maths GIF::GIF PkgConfig::imagequant PkgConfig::qpdf QuaZip::QuaZip)
credence_module(ui/shell 1 USES ui_controls ui_publish PRIVATE_USES Qt6::Concurrent)

set_source_files_properties(plot/pixel_rows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-O3;-fno-math-errno")

# One precompiled header serves every target with widgets.
target_precompile_headers(ui_style PRIVATE style/qt.h)
foreach(name plot controls lesson publish shell)
    target_precompile_headers(ui_${name} REUSE_FROM ui_style)
endforeach()
