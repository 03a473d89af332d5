#include "ui/shell/navigator.h"

#include <QStyledItemDelegate>

#include "core/course/course.h"
#include "core/course/glossary.h"
#include "ui/shell/help_dialogs.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

constexpr int listWidth = 204;
constexpr int stepRole = Qt::UserRole + 1;
constexpr int progressRole = Qt::UserRole + 2;
constexpr int definitionRole = Qt::UserRole + 3;
constexpr int progressWidth = 14;
/// In place of an entry's number.
constexpr int ownLessonEntry = -1;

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
            const double tint = option.state.testFlag(QStyle::State_Selected)    ? 0.16
                                : option.state.testFlag(QStyle::State_MouseOver) ? 0.06
                                                                                 : 0;
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(focused ? palette.color(QPalette::Highlight) : Qt::transparent);
            painter->setBrush(withAlpha(palette.color(QPalette::Highlight), tint));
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
        return !index.data(Qt::UserRole).isValid() && !index.data(definitionRole).toBool();
    }
};

/// Without letter case or accents, so that "matern" finds "Matérn".
QString searchable(const QString& text) {
    static const QRegularExpression accents(R"(\p{Mn})");
    return text.normalized(QString::NormalizationForm_D).remove(accents).toCaseFolded();
}

}  // namespace

Navigator::Navigator(Document& document, LessonSession& session, QWidget* parent)
    : QWidget(parent),
      document_(document),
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

    for (const Lab* lab : allLabs()) {
        entries_.push_back(
            {false, lab->name, translated(lab->title), translated(lab->section), {translated(lab->summary)}});
    }
    labsTab_->setChecked(true);
    fill();
    connect(courseTab_, &QToolButton::toggled, this, &Navigator::fill);
    connect(search_, &QLineEdit::textChanged, this, &Navigator::fill);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        int row = 0;
        while (row < list_->count() && !list_->item(row)->data(Qt::UserRole).isValid()) {
            ++row;
        }
        openRow(row);
    });
    // Not the current row: a list that gets the focus makes its first row current, and the user has chosen nothing.
    connect(list_, &QListWidget::itemSelectionChanged, this, [this] {
        if (!list_->selectedItems().isEmpty()) {
            openRow(list_->row(list_->selectedItems().front()));
        }
    });
    connect(&session, &LessonSession::placeChanged, this, [this] {
        if (session_.isOpen() && session_.name().empty()) {
            ownLesson_ = {session_.lesson(), session_.index()};
        }
    });
    connect(
        &session, &LessonSession::placeChanged, this,
        [this] {
            (session_.isOpen() ? courseTab_ : labsTab_)->setChecked(true);
            listedOwnTitle_ != ownTitle() ? fill() : markOpenEntry();
        },
        Qt::QueuedConnection);
}

QString Navigator::ownTitle() const {
    if (!ownLesson_) {
        return {};
    }
    return ownLesson_->first.title.empty() ? tr("Untitled") : QString::fromStdString(ownLesson_->first.title);
}

void Navigator::startSearch() {
    search_->setFocus();
    search_->selectAll();
}

void Navigator::loadCourse() {
    if (entries_.front().isLesson) {
        return;
    }
    std::vector<Entry> lessons;
    for (const CourseEntry& entry : course()) {
        const Lesson& lesson = entry.outline();
        QStringList texts;
        for (const std::string& text : searchedTexts(lesson)) {
            texts << QString::fromStdString(text);
        }
        lessons.push_back(
            {true, entry.name, QString::fromStdString(lesson.title), translated(entry.section), texts, lesson.terms});
    }
    entries_.insert(entries_.begin(), lessons.begin(), lessons.end());
}

void Navigator::fill() {
    const QStringList words = searchable(search_->text()).simplified().split(' ', Qt::SkipEmptyParts);
    if (courseTab_->isChecked() || !words.isEmpty()) {
        loadCourse();
    }
    const QSignalBlocker quiet(list_);
    list_->clear();
    addTerms(words);
    listedOwnTitle_ = ownTitle();
    if (ownLesson_ && words.isEmpty() && courseTab_->isChecked()) {
        (new QListWidgetItem(tr("Your lesson"), list_))->setFlags(Qt::NoItemFlags);
        (new QListWidgetItem(listedOwnTitle_, list_))->setData(Qt::UserRole, ownLessonEntry);
    }
    QString section;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        const auto match = std::ranges::find_if(entry.texts, [&](const QString& text) {
            const QString whole = searchable(QString::fromStdString(entry.name) + " " + entry.title + " " + text);
            return std::ranges::all_of(words, [&](const QString& word) { return whole.contains(word); });
        });
        if (words.isEmpty() ? entry.isLesson != courseTab_->isChecked() : match == entry.texts.end()) {
            continue;
        }
        const QString heading = words.isEmpty() ? entry.section : entry.isLesson ? tr("Course") : tr("Labs");
        if (std::exchange(section, heading) != heading) {
            (new QListWidgetItem(heading, list_))->setFlags(Qt::NoItemFlags);
        }
        auto* item = new QListWidgetItem(entry.title, list_);
        item->setData(Qt::UserRole, static_cast<int>(i));
        if (!words.isEmpty()) {
            item->setData(stepRole, static_cast<int>(match - entry.texts.begin()));
        }
    }
    if (list_->count() == 0) {
        (new QListWidgetItem(tr("Nothing found"), list_))->setFlags(Qt::NoItemFlags);
    }
    markOpenEntry();
}

void Navigator::addTerms(const QStringList& words) {
    std::vector<GlossaryTerm> terms = session_.lesson().terms;
    for (const Entry& entry : entries_) {
        append(terms, entry.terms);
    }
    std::vector<std::string> found;
    for (const GlossaryTerm& term : words.isEmpty() ? std::vector<GlossaryTerm>{} : terms) {
        const QString names = searchable(QString::fromStdString(term.name + " " + joined(term.also, " ")));
        if (std::ranges::all_of(words, [&](const QString& word) { return names.contains(word); })) {
            appendOnce(found, definitionOf(term));
        }
    }
    found.resize(std::min<std::size_t>(found.size(), 3));
    for (const std::string& text :
         concatenated(std::vector<std::string>(found.empty() ? 0 : 1, tr("Glossary").toStdString()), found)) {
        auto* item = new QListWidgetItem(QString::fromStdString(text), list_);
        item->setFlags(Qt::NoItemFlags);
        item->setData(definitionRole, list_->count() > 1);
    }
}

void Navigator::markOpenEntry() {
    const QSignalBlocker quiet(list_);
    list_->setCurrentRow(-1);
    for (int row = 0; row < list_->count(); ++row) {
        const QVariant index = list_->item(row)->data(Qt::UserRole);
        if (index == ownLessonEntry) {
            if (session_.isOpen() && session_.name().empty()) {
                list_->setCurrentRow(row);
            }
            continue;
        }
        const Entry* entry = index.isValid() ? &entries_.at(index.toInt()) : nullptr;
        if (entry != nullptr && entry->isLesson) {
            list_->item(row)->setData(progressRole,
                                      QString::fromStdString(session_.progressIn(entry->name, entry->texts.size())));
        }
        if (entry != nullptr && entry->isLesson == session_.isOpen() &&
            entry->name == (session_.isOpen() ? session_.name() : document_.scene().lab)) {
            list_->setCurrentRow(row);
        }
    }
}

void Navigator::openRow(int row) {
    const QListWidgetItem* item = list_->item(row);
    if (item == nullptr || !item->data(Qt::UserRole).isValid()) {
        return;
    }
    if (item->data(Qt::UserRole) == ownLessonEntry && ownLesson_) {
        return session_.open(ownLesson_->first, ownLesson_->second);
    }
    const Entry& entry = entries_.at(item->data(Qt::UserRole).toInt());
    if (entry.isLesson) {
        session_.openBuiltIn(
            entry.name, item->data(stepRole).isValid() ? std::optional(item->data(stepRole).toInt()) : std::nullopt);
    } else {
        document_.switchLab(findLab(entry.name));
    }
}

}  // namespace credence
