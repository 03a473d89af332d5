#include "ui/shell/navigator.h"

#include <QStyledItemDelegate>

#include "ui/shell/help_dialogs.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

constexpr int listWidth = 204;
constexpr int kindRole = Qt::UserRole;
constexpr int progressRole = Qt::UserRole + 1;
constexpr int progressWidth = 14;

double tintOf(QStyle::State state) {
    if (state.testFlag(QStyle::State_Selected)) {
        return 0.16;
    }
    return state.testFlag(QStyle::State_MouseOver) ? 0.06 : 0;
}

class Delegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        // As wide as with the scroll bar, which may come later.
        const QRect text = option.fontMetrics.boundingRect(0, 0, listWidth - 43 - progressWidth, 0, Qt::TextWordWrap,
                                                           index.data().toString());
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
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(focused ? palette.color(QPalette::Highlight) : Qt::transparent);
            painter->setBrush(withAlpha(palette.color(QPalette::Highlight), tintOf(option.state)));
            painter->drawRoundedRect(option.rect.adjusted(7, 1, -7, -1), 5, 5);
            painter->setPen(palette.color(QPalette::Text));
            painter->drawText(text.adjusted(0, 0, -progressWidth, 0), Qt::AlignVCenter | Qt::TextWordWrap,
                              index.data().toString());
            painter->setFont(typeface(10));
            painter->setPen(palette.color(QPalette::Highlight));
            painter->drawText(text.adjusted(0, 0, 6, 0), Qt::AlignVCenter | Qt::AlignRight,
                              index.data(progressRole).toString());
        }
        painter->restore();
    }

private:
    static bool isSection(const QModelIndex& index) {
        return index.data(kindRole) == static_cast<int>(NavigationRow::Kind::Heading);
    }
};

}  // namespace

Navigator::Navigator(Application& app, LessonSession& session, QWidget* parent)
    : QWidget(parent),
      app_(app),
      session_(session),
      search_(named("search", new QLineEdit(this))),
      courseTab_(sharingRow(chipButton("course_tab", tr("Course"), 26, this))),
      labsTab_(sharingRow(chipButton("labs_tab", tr("Labs"), 26, this))),
      list_(named("navigator", new QListWidget(this))) {
    setFixedWidth(listWidth);
    setFocusProxy(list_);

    search_->setAccessibleName(tr("Search the course and the labs"));
    search_->setPlaceholderText(tr("Search…"));
    search_->setClearButtonEnabled(true);
    search_->setFixedHeight(28);

    list_->setAccessibleName(tr("Lessons and labs"));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setItemDelegate(new Delegate(this));
    list_->viewport()->setBackgroundRole(QPalette::Window);
    list_->viewport()->setAttribute(Qt::WA_Hover);

    for (QToolButton* tab : {courseTab_, labsTab_}) {
        tab->setAutoExclusive(true);
        connect(tab, &QToolButton::clicked, search_, &QLineEdit::clear);
    }
    QToolButton* guide = sharingRow(chipButton("guide_button", tr("Guide"), 26, this));
    guide->setCheckable(false);
    guide->setToolTip(tr("The course's map, paths, notation and glossary."));
    connect(guide, &QToolButton::clicked, this, [this] { showGuide(session_, *window()); });
    QLayout* tabs = rowOf(nullptr, {courseTab_, labsTab_, guide}, 5);
    columnOf(this, {columnOf(nullptr, {search_, tabs}, 5, {8, 10, 8, 0}), list_}, 0);

    labsTab_->setChecked(true);
    fill();
    connect(courseTab_, &QToolButton::toggled, this, &Navigator::fill);
    connect(search_, &QLineEdit::textChanged, this, &Navigator::fill);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        const auto first = std::ranges::find(rows_, NavigationRow::Kind::Entry, &NavigationRow::kind);
        if (first != rows_.end()) {
            openRow(static_cast<int>(first - rows_.begin()));
        }
    });
    // Not the current row: a list that gets the focus makes its first row current, and the user has chosen nothing.
    connect(list_, &QListWidget::itemSelectionChanged, this, [this] {
        if (!list_->selectedItems().isEmpty()) {
            openRow(list_->row(list_->selectedItems().front()));
        }
    });
    connect(
        &session, &LessonSession::placeChanged, this,
        [this] {
            (session_.isOpen() ? courseTab_ : labsTab_)->setChecked(true);
            fill();
        },
        Qt::QueuedConnection);
}

void Navigator::startSearch() {
    search_->setFocus();
    search_->selectAll();
}

void Navigator::fill() {
    const NavigationTab tab = courseTab_->isChecked() ? NavigationTab::Course : NavigationTab::Labs;
    const std::vector<NavigationRow> before =
        std::exchange(rows_, navigationRows(app_, tab, search_->text().toStdString()));
    const QSignalBlocker quiet(list_);
    // A list that keeps its items also keeps its scroll position.
    if (!std::ranges::equal(before, rows_, {}, &NavigationRow::text, &NavigationRow::text)) {
        list_->clear();
        for (const NavigationRow& row : rows_) {
            auto* item = new QListWidgetItem(translated(row.text), list_);
            item->setData(kindRole, static_cast<int>(row.kind));
            if (row.kind != NavigationRow::Kind::Entry) {
                item->setFlags(Qt::NoItemFlags);
            }
        }
    }
    list_->setCurrentRow(-1);
    for (int row = 0; row < list_->count(); ++row) {
        list_->item(row)->setData(progressRole, QString::fromStdString(rows_[row].progress));
        if (rows_[row].isOpen) {
            list_->setCurrentRow(row);
        }
    }
}

void Navigator::openRow(int row) {
    app_.goTo(std::string(rows_.at(row).place));
}

}  // namespace credence
