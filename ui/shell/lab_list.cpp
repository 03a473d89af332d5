#include "ui/shell/lab_list.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/style/strings.h"
#include "ui/style/theme.h"

namespace credence {
namespace {

constexpr int listWidth = 204;

class Delegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QRect text =
            option.fontMetrics.boundingRect(0, 0, listWidth - 32, 0, Qt::TextWordWrap, index.data().toString());
        return {listWidth, isSection(index) ? 36 : text.height() + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QPalette& palette = option.palette;
        const QRect text = option.rect.adjusted(16, 0, -16, 0);
        painter->save();
        if (isSection(index)) {
            painter->setFont(headingTypeface());
            painter->setPen(palette.color(QPalette::PlaceholderText));
            painter->drawText(text.adjusted(0, 0, 0, -6), Qt::AlignBottom, index.data().toString().toUpper());
        } else {
            const bool focused = option.state.testFlag(QStyle::State_HasFocus) &&
                                 option.state.testFlag(QStyle::State_KeyboardFocusChange);
            const double tint = option.state.testFlag(QStyle::State_Selected)    ? 0.16
                                : option.state.testFlag(QStyle::State_MouseOver) ? 0.06
                                                                                 : 0;
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(focused ? palette.color(QPalette::Highlight) : Qt::transparent);
            painter->setBrush(withAlpha(palette.color(QPalette::Highlight), tint));
            painter->drawRoundedRect(option.rect.adjusted(7, 1, -7, -1), 5, 5);
            painter->setPen(palette.color(QPalette::Text));
            painter->drawText(text, Qt::AlignVCenter | Qt::TextWordWrap, index.data().toString());
        }
        painter->restore();
    }

private:
    static bool isSection(const QModelIndex& index) { return !index.data(Qt::UserRole).isValid(); }
};

}  // namespace

LabList::LabList(Document& document, QWidget* parent) : QListWidget(parent) {
    setAccessibleName(tr("Labs"));
    setFixedWidth(listWidth);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new Delegate(this));
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);

    std::map<std::string, QListWidgetItem*> items;
    std::string section;
    for (const Lab* lab : allLabs()) {
        const LabInfo& info = lab->info();
        if (std::exchange(section, info.section) != info.section) {
            (new QListWidgetItem(translated(section), this))->setFlags(Qt::NoItemFlags);
        }
        items[info.name] = new QListWidgetItem(translated(info.title), this);
        items[info.name]->setData(Qt::UserRole, QString::fromStdString(info.name));
    }
    const auto follow = [this, &document, items] { setCurrentItem(items.at(document.scene().lab)); };
    follow();
    connect(&document, &Document::changed, this, follow);
    connect(this, &QListWidget::currentItemChanged, &document, [&document](const QListWidgetItem* item) {
        if (item != nullptr && item->data(Qt::UserRole).isValid()) {
            document.switchLab(findLab(item->data(Qt::UserRole).toString().toStdString()));
        }
    });
}

}  // namespace credence
