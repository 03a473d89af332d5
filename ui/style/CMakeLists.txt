credence_module(ui_style USES core_report Qt6::Widgets Qt6::Svg)
target_precompile_headers(ui_style PRIVATE <QApplication> <QPainter> <QWidget> <QtCore>)
