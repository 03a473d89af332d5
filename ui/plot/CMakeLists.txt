credence_module(ui_plot USES ui_style PRIVATE_USES Qt6::Charts)
set_target_properties(ui_plot PROPERTIES AUTOMOC ON)
target_precompile_headers(ui_plot PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
