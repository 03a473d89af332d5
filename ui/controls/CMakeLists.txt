credence_module(ui_controls USES core_scene ui_style)
set_target_properties(ui_controls PROPERTIES AUTOMOC ON)
target_precompile_headers(ui_controls PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
