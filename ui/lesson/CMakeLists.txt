credence_module(ui_lesson USES ui_document ui_plot)
set_target_properties(ui_lesson PROPERTIES AUTOMOC ON)
target_precompile_headers(ui_lesson PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
