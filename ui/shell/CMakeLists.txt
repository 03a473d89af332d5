credence_module(ui_shell USES ui_controls ui_publish PRIVATE_USES Qt6::Concurrent)
set_target_properties(ui_shell PROPERTIES AUTOMOC ON)
target_precompile_headers(ui_shell PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
