#include "ui/style/widgets.h"

namespace credence {
namespace {

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<BoxItem> items, int spacing, QMargins margins) {
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const BoxItem& item : items) {
        std::visit(Overloaded{[&](QWidget* widget) { box->addWidget(widget, item.stretch); },
                              [&](QLayout* layout) { box->addLayout(layout, item.stretch); },
                              [&](int gap) { box->addSpacing(gap); }},
                   item.part);
    }
    return box;
}

}  // namespace

QBoxLayout* rowOf(QWidget* owner, std::initializer_list<BoxItem> items, int spacing, QMargins margins) {
    return filled(new QHBoxLayout(owner), items, spacing, margins);
}

QBoxLayout* columnOf(QWidget* owner, std::initializer_list<BoxItem> items, int spacing, QMargins margins) {
    return filled(new QVBoxLayout(owner), items, spacing, margins);
}

QWidget* makeSideColumn(QScrollArea& area, const QString& title, int width) {
    area.setAccessibleName(title);
    area.setFixedWidth(width);
    area.setFrameShape(QFrame::NoFrame);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area.setWidgetResizable(true);
    area.setWidget(new QWidget);
    return area.widget();
}

QLabel* plainLabel(const char* name, QWidget* parent, QPalette::ColorRole ink) {
    QLabel* label = named(name, new QLabel(parent));
    label->setTextFormat(Qt::PlainText);
    label->setForegroundRole(ink);
    return label;
}

QLabel* paragraph(const char* name, QWidget* parent, QPalette::ColorRole ink) {
    QLabel* label = plainLabel(name, parent, ink);
    label->setWordWrap(true);
    return label;
}

QToolButton* chipButton(const std::string& name, const QString& text, int height, QWidget* parent) {
    QToolButton* button = named(name, new QToolButton(parent));
    button->setText(text);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setFixedHeight(height);
    return button;
}

CheckedDialog::CheckedDialog(const QString& acceptText, QWidget* parent)
    : QDialog(parent),
      verdict_(paragraph("verdict", this)),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel, this)),
      accept_(named("accept", buttons_->addButton(acceptText, QDialogButtonBox::AcceptRole))) {
    accept_->setDefault(true);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void CheckedDialog::check(const std::function<QString()>& attempt) {
    try {
        verdict_->setText(attempt());
        accept_->setEnabled(true);
    } catch (const Error& error) {
        verdict_->setText(QString::fromUtf8(error.what()));
        accept_->setEnabled(false);
    }
    verdict_->setForegroundRole(accept_->isEnabled() ? QPalette::WindowText : QPalette::BrightText);
}

}  // namespace credence
