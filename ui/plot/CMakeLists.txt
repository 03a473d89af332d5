credence_module(ui_plot USES ui_style PRIVATE_USES Qt6::Charts)
set_target_properties(ui_plot PROPERTIES AUTOMOC ON)
target_precompile_headers(ui_plot PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
set_source_files_properties(raster_canvas.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-O3;-fno-math-errno>")
