#include "ui/lesson/marks_dialog.h"

#include <QCryptographicHash>
#include <QHeaderView>
#include <QListWidget>
#include <QTableWidget>

#include "core/course/homework.h"
#include "core/course/spans.h"
#include "ui/style/widgets.h"
#include "ui/system/hand_ins.h"

namespace credence {
namespace {

QString pointsText(std::optional<double> points) {
    return points ? QString::number(*points) : "–";
}

}  // namespace

MarksDialog::MarksDialog(const Lesson& lesson, const QString& folder, QWidget* parent)
    : QDialog(parent),
      title_(lesson.title),
      parts_(named("parts", new QListWidget(this))),
      heading_(paragraph("marks_heading", this)),
      table_(named("marks", new QTableWidget(this))) {
    setWindowTitle(tr("Marks"));
    resize(860, 560);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    save_ = named("save_marks", buttons->addButton(tr("Save as CSV…"), QDialogButtonBox::ActionRole));
    save_->setEnabled(false);
    parts_->setAccessibleName(tr("The class, and each question"));
    parts_->setFixedWidth(180);
    table_->setAccessibleName(tr("Marks and answers"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setAlternatingRowColors(true);
    table_->setShowGrid(false);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->hide();
    heading_->setText(tr("Marking…"));
    columnOf(this, {{rowOf(nullptr, {parts_, {columnOf(nullptr, {heading_, {table_, 1}}, 8), 1}}, 12), 1}, buttons}, 10,
             {16, 16, 16, 16});
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(save_, &QPushButton::clicked, this, [this] { emit saveRequested(marks_.toCsv()); });
    connect(parts_, &QListWidget::currentRowChanged, this, &MarksDialog::showPart);
    connect(&work_, &Background::failed, heading_, &QLabel::setText);
    work_.run([this, lesson, folder]() -> Background::Finish {
        return [this, marks = marked(lesson, handInsAt({folder.toStdString()}))] { take(marks); };
    });
}

QString MarksDialog::scoreKey(const MarkedStudent& student, std::size_t question) const {
    const std::string answer = joined({title_, nameKey(student.name) + student.studentId, marks_.questions[question].id,
                                       student.answers[question].given},
                                      "\n");
    return "scores/" +
           QCryptographicHash::hash(QByteArray::fromStdString(answer), QCryptographicHash::Sha256).toHex().left(24);
}

void MarksDialog::take(Marks marks) {
    marks_ = std::move(marks);
    parts_->addItem(tr("The class"));
    for (std::size_t i = 0; i < marks_.questions.size(); ++i) {
        const bool written = marks_.questions[i].kind == Question::Kind::Text;
        parts_->addItem(QString::fromStdString(marks_.questions[i].id) + (written ? tr(", to score") : ""));
        for (MarkedStudent& student : written ? std::span(marks_.students) : std::span<MarkedStudent>()) {
            if (const QVariant score = QSettings().value(scoreKey(student, i)); score.isValid()) {
                student.answers[i].points = score.toDouble();
            }
        }
    }
    if (!marks_.problems.empty()) {
        parts_->addItem(tr("Problems (%1)").arg(marks_.problems.size()));
    }
    save_->setEnabled(!marks_.students.empty());
    parts_->setCurrentRow(0);
}

void MarksDialog::fill(const QStringList& headings, const std::vector<QStringList>& rows, int wideColumn) {
    table_->clear();
    table_->setColumnCount(static_cast<int>(headings.size()));
    table_->setRowCount(static_cast<int>(rows.size()));
    table_->setHorizontalHeaderLabels(headings);
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int column = 0; column < rows[row].size(); ++column) {
            table_->setItem(row, column, new QTableWidgetItem(rows[row][column]));
        }
    }
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    if (wideColumn >= 0) {
        table_->horizontalHeader()->setSectionResizeMode(wideColumn, QHeaderView::Stretch);
    }
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

void MarksDialog::showPart(int row) {
    const auto question = static_cast<std::size_t>(row - 1);
    if (row <= 0) {
        showTotals();
    } else if (question == marks_.questions.size()) {
        heading_->setText(tr("The other files are marked as usual."));
        fill({tr("Problem")},
             transformed(marks_.problems,
                         [](const std::string& problem) { return QStringList{QString::fromStdString(problem)}; }),
             0);
    } else {
        heading_->setText(QString::fromStdString(plainWords(marks_.questions[question].prompt)));
        marks_.questions[question].kind == Question::Kind::Text ? showWritten(question) : showTally(question);
    }
}

void MarksDialog::showTotals() {
    QStringList headings{tr("Student"), tr("Total")};
    double most = 0;
    for (const Question& ask : marks_.questions) {
        headings << QString::fromStdString(ask.id);
        most += ask.points;
    }
    headings << tr("Student ID") << tr("Notes");
    double sum = 0;
    fill(headings,
         transformed(marks_.students,
                     [&](const MarkedStudent& student) {
                         QStringList cells{QString::fromStdString(student.name), pointsText(student.total())};
                         for (const MarkedAnswer& answer : student.answers) {
                             cells << pointsText(answer.points);
                         }
                         cells << QString::fromStdString(student.studentId)
                               << QString::fromStdString(joined(student.notes, "\n"));
                         sum += student.total();
                         return cells;
                     }),
         -1);
    heading_->setText(
        marks_.students.empty()
            ? tr("The folder has no handed-in file for this lesson.")
            : tr("%1, with %2 of %3 points on average. %4")
                  .arg(QString::fromStdString(counted(marks_.students.size(), "student")),
                       QString::fromStdString(formatNumber(sum / static_cast<double>(marks_.students.size()))),
                       pointsText(most),
                       marks_.problems.empty() ? QString() : tr("Some files have problems: see the list.")));
    heading_->setText((heading_->text() + "\n" + QString::fromStdString(marks_.otherFilesInWords())).trimmed());
}

void MarksDialog::showTally(std::size_t question) {
    const auto right = std::ranges::count_if(
        marks_.students, [&](const MarkedStudent& student) { return student.answers[question].points > 0; });
    const Question& ask = marks_.questions[question];
    heading_->setText(
        heading_->text() + tr("\n%1 of %2 had it right.").arg(right).arg(marks_.students.size()) +
        (ask.answer.empty() ? QString() : tr(" The answer is %1.").arg(QString::fromStdString(ask.answer))));
    const auto whoGave = [&](const MarkedAnswer& given) {
        const auto those = filtered(marks_.students, [&](const MarkedStudent& student) {
            return student.answers[question].given == given.given && student.answers[question].points == given.points;
        });
        return QString::fromStdString(joined(namesOf(those), ", "));
    };
    fill({tr("Students"), tr("Points"), tr("Answer"), tr("Who")},
         transformed(marks_.tally(question),
                     [&](const auto& row) {
                         return QStringList{
                             QString::number(row.second), pointsText(row.first.points),
                             row.first.given.empty() ? tr("None") : QString::fromStdString(row.first.given),
                             whoGave(row.first)};
                     }),
         3);
}

void MarksDialog::showWritten(std::size_t question) {
    const double most = marks_.questions[question].points;
    fill({tr("Student"), tr("Answer"), tr("Score, of %1").arg(most)},
         transformed(marks_.students,
                     [&](const MarkedStudent& student) {
                         return QStringList{QString::fromStdString(student.name),
                                            QString::fromStdString(student.answers[question].given)};
                     }),
         1);
    for (int row = 0; row < std::ssize(marks_.students); ++row) {
        MarkedStudent& student = marks_.students[row];
        QLineEdit* score =
            named(fmt::format("score_{}", row + 1),
                  new QLineEdit(student.answers[question].points ? pointsText(student.answers[question].points) : ""));
        score->setAccessibleName(tr("The score of %1").arg(QString::fromStdString(student.name)));
        connect(score, &QLineEdit::textEdited, this, [=, this, &student](const QString& text) {
            const auto typed = parseTypedNumber(text.toStdString());
            const auto points = student.answers[question].points =
                Interval{0, most}.contains(typed.value_or(-1)) ? typed : std::nullopt;
            points ? QSettings().setValue(scoreKey(student, question), *points)
                   : QSettings().remove(scoreKey(student, question));
            heading_->setText(points || text.isEmpty()
                                  ? QString::fromStdString(plainWords(marks_.questions[question].prompt))
                                  : tr("A score is from 0 to %1, so that one does not count.").arg(most));
        });
        table_->setCellWidget(row, 2, score);
    }
}

}  // namespace credence
