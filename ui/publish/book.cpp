#include "ui/publish/printed_step.h"
#include "ui/publish/production.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

/// Its pieces lay out each step, and then print the pages, a few at a time.
class Book final : public Production {
    Q_DECLARE_TR_FUNCTIONS(credence::Book)

public:
    Book(const Theme& theme, std::vector<CourseEntry> lessons)
        : lessons_(std::move(lessons)), paper_(courseTitle, theme) {
        for (const CourseEntry& entry : lessons_) {
            for (std::size_t step = 0; step < entry.outline().steps.size(); ++step) {
                places_.emplace_back(&entry, step);
            }
        }
    }

    int pieceCount() const override { return stepCount() + printRuns(); }

    void compute(int piece) override {
        if (piece >= stepCount()) {
            return;
        }
        const auto [entry, index] = places_[piece];
        if (index == 0) {
            steps_.clear();
            lesson_ = entry->load();
            lesson_.terms.clear();  // on paper, a marked word could not explain itself
        }
        steps_.emplace_back(lesson_, index, fmt::format("{}.{}", entry->number(), index + 1),
                            ComputedStep::of(lesson_, index));
    }

    void paint(int piece) override {
        if (piece >= stepCount()) {
            return paper_.printUpTo(paper_.pageCount() * (piece + 1 - stepCount()) / printRuns());
        }
        const auto [entry, index] = places_[piece];
        if (piece == 0) {
            putCover();
            putContents();
            putGuide(courseMap());
        }
        if (index == 0) {
            beginChapter(translated(entry->section), QString::fromStdString(numberedTitle(entry->name)));
        }
        putStep(paper_, lesson_, steps_.back());
        if (index + 1 == lesson_.steps.size()) {
            putAnswers(paper_, lesson_, steps_);
        }
        if (piece + 1 == stepCount()) {
            putGuide(courseReference());
        }
    }

    std::string finish() override { return paper_.bytes(); }

private:
    int stepCount() const { return static_cast<int>(places_.size()); }
    int printRuns() const { return stepCount() / 4 + 1; }

    void putCover() {
        const Theme& theme = paper_.theme();
        paper_.newPage({}, true);
        paper_.skip(250);
        paper_.putText(translated(courseTitle), typeface(44, QFont::DemiBold), theme.ink);
        paper_.putText(tr("A course in %1 lessons").arg(course().size()), typeface(22), theme.accent);
        paper_.skip(470);
        paper_.putText(
            tr("Every figure in this book is live in Credence, where each “Try” can be tried. A question shows only "
               "what you may see while you answer it, and its answer is at the end of its lesson."),
            typeface(13), theme.ink);
        paper_.skip(8);
        paper_.putText(
            tr("Made with Credence %1, which is free software under the GNU General Public License, version 3.")
                .arg(QCoreApplication::applicationVersion()),
            typeface(11), theme.muted);
    }

    void putContents() {
        beginChapter({}, tr("Contents"));
        paper_.skip(-12);
        for (const GuidePage& page : courseMap()) {
            putEntry(translated(page.title));
        }
        std::string section;
        for (const CourseEntry& entry : lessons_) {
            if (std::exchange(section, entry.section) != entry.section) {
                paper_.skip(6);
                paper_.putText(translated(section).toUpper(), headingTypeface(), paper_.theme().accent);
            }
            putEntry(QString::fromStdString(numberedTitle(entry.name)));
        }
        paper_.skip(8);
        for (const GuidePage& page : courseReference()) {
            putEntry(translated(page.title));
        }
    }

    void putEntry(const QString& title) {
        paper_.place(12, [this, title](QPainter& painter) {
            const QString page = QString::number(firstPages_.at(title));
            painter.setFont(typeface(12));
            painter.setPen(toQt(paper_.theme().ink));
            painter.drawText(QPointF(0, 11), title);
            painter.drawText(QPointF(Paper::width - textWidth(painter.font(), page), 11), page);
            painter.setPen(QPen(toQt(paper_.theme().border), 1, Qt::DotLine));
            painter.drawLine(QLineF(textWidth(painter.font(), title) + 8, 11, Paper::width - 30, 11));
        });
    }

    void beginChapter(const QString& section, const QString& title) {
        paper_.newPage(title);
        firstPages_[title] = paper_.pageCount();
        paper_.bookmark(title.toStdString(), true);
        if (!section.isEmpty()) {
            paper_.putText(section.toUpper(), headingTypeface(), paper_.theme().accent);
        }
        paper_.putText(title, typeface(26, QFont::DemiBold), paper_.theme().ink);
        paper_.skip(16);
    }

    void putGuide(const std::vector<GuidePage>& pages) {
        for (const GuidePage& page : pages) {
            beginChapter({}, translated(page.title));
            paper_.skip(-16);
            paper_.putGuide(page);
        }
    }

    std::vector<CourseEntry> lessons_;
    std::vector<std::pair<const CourseEntry*, std::size_t>> places_;
    Paper paper_;
    std::map<QString, int> firstPages_;
    Lesson lesson_;                   // that is being laid out
    std::vector<PrintedStep> steps_;  // of that lesson, so far
};

}  // namespace

std::shared_ptr<Production> bookProduction(const Theme& theme, std::vector<CourseEntry> lessons) {
    return std::make_shared<Book>(theme, std::move(lessons));
}

}  // namespace credence
