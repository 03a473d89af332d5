credence_module(ui_publish USES ui_lesson PRIVATE_USES PkgConfig::gif)
set_target_properties(ui_publish PROPERTIES AUTOMOC ON)
target_precompile_headers(ui_publish PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
