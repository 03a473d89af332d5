#include "ui/lesson/marks_dialog.h"

#include <QCryptographicHash>
#include <QFileDialog>
#include <QHeaderView>

#include "core/course/homework.h"
#include "core/course/roster.h"
#include "ui/style/widgets.h"
#include "ui/system/files.h"
#include "ui/system/hand_ins.h"

namespace credence {

MarksDialog::MarksDialog(const Lesson& lesson, const QString& folder, QWidget* parent)
    : QDialog(parent),
      folder_(folder),
      parts_(named("parts", new QListWidget(this))),
      heading_(paragraph("marks_heading", this)),
      table_(named("marks", new QTableWidget(this))),
      message_(named("marks_message", new QPlainTextEdit(this))) {
    setWindowTitle(tr("Marks"));
    resize(860, 600);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    save_ = named("save_marks", buttons->addButton(tr("Save as CSV…"), QDialogButtonBox::ActionRole));
    roster_ = named("fill_roster", buttons->addButton(tr("Fill in a gradebook…"), QDialogButtonBox::ActionRole));
    for (QPushButton* button : {save_, roster_}) {
        button->setEnabled(false);
    }
    // Enter finishes a score, and must not press a button too.
    for (QPushButton* button : buttons->findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    parts_->setAccessibleName(tr("The class, and each question"));
    parts_->setFixedWidth(180);
    table_->setAccessibleName(tr("Marks and answers"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setAlternatingRowColors(true);
    table_->setShowGrid(false);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->hide();
    heading_->setText(tr("Marking…"));
    message_->setAccessibleName(tr("Messages"));
    message_->setReadOnly(true);
    message_->setTabChangesFocus(true);
    message_->setFrameShape(QFrame::NoFrame);
    message_->setFixedHeight(72);
    columnOf(this,
             {{rowOf(nullptr, {parts_, {columnOf(nullptr, {heading_, {table_, 1}}, 8), 1}}, 12), 1}, message_, buttons},
             10, {16, 16, 16, 16});

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(save_, &QPushButton::clicked, this, [this] { emit saveRequested(book_->marks().toCsv()); });
    connect(roster_, &QPushButton::clicked, this, &MarksDialog::askForRoster);
    connect(parts_, &QListWidget::currentRowChanged, this, &MarksDialog::showPart);
    connect(&work_, &Background::failed, heading_, &QLabel::setText);
    work_.run([this, lesson, folder]() -> Background::Finish {
        const std::vector<HandIn> files = handInsAt({folder.toStdString()});
        return [this, book = MarkBook(marked(lesson, files), scoresAmong(files))] { take(book); };
    });
}

void MarksDialog::take(MarkBook book) {
    book_ = std::move(book);
    importScoresFromSettings();
    for (const std::string& part : book_->view(0).parts) {
        parts_->addItem(translated(part));
    }
    for (QPushButton* button : {save_, roster_}) {
        button->setEnabled(!book_->marks().students.empty());
    }
    parts_->setCurrentRow(0);
}

// Version 0.1.0 kept the scores in the settings, each under a hash of its answer.
void MarksDialog::importScoresFromSettings() {
    const Marks& marks = book_->marks();
    const QSettings settings;
    WrittenScores earlier;
    bool hasAny = false;
    for (std::size_t question = 0; question < marks.questions.size(); ++question) {
        for (std::size_t student = 0; student < marks.students.size(); ++student) {
            const WrittenScores::Answer answer = marks.writtenAnswer(student, question);
            const std::string text =
                joined({answer.lesson, nameKey(answer.student), answer.question, answer.text}, "\n");
            const QVariant score = settings.value(
                "scores/" +
                QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256).toHex().left(24));
            if (score.isValid() && !book_->scores().knows(answer)) {
                earlier.set(answer, score.toDouble(), "");
                hasAny = true;
            }
        }
    }
    if (hasAny) {
        book_->mergeScores(earlier);
        report([this] {
            saveScores();
            return fmt::format("Your earlier scores are now in {}, beside the hand-ins.", scoresFileName);
        });
    }
}

void MarksDialog::report(const std::function<std::string()>& work) {
    try {
        message_->setPlainText(translated(work()));
    } catch (const Error& error) {
        message_->setPlainText(QString::fromUtf8(error.what()));
    }
}

// Another window, or a colleague, may have scored other answers meanwhile.
void MarksDialog::saveScores() {
    book_->mergeScores(scoresAmong(scoresFilesIn(folder_)));
    writeAtomically(folder_.toStdString() + "/" + scoresFileName, book_->scores().toText());
}

void MarksDialog::setScore(int student, const QString& typed) {
    report([&] {
        const std::string fault = book_->setScore(parts_->currentRow(), student, typed.toStdString(),
                                                  handInTime(QDateTime::currentDateTime()));
        saveScores();
        return fault.empty() ? fmt::format("The scores are kept in {}, beside the hand-ins.", scoresFileName) : fault;
    });
}

void MarksDialog::connectScoreField(QLineEdit* field, int student) {
    // The flag belongs to the field, which can still lose the focus while the dialog is being destroyed.
    const auto isEditing = std::make_shared<bool>(false);
    connect(field, &QLineEdit::editingFinished, field, [isEditing] { *isEditing = false; });
    connect(field, &QLineEdit::textEdited, this, [this, student, isEditing](const QString& typed) {
        if (!std::exchange(*isEditing, true)) {
            book_->beginEdit();
        }
        setScore(student, typed);
    });
}

void MarksDialog::askForRoster() {
    auto* dialog = oneOff<QFileDialog>(this, tr("The Gradebook's Export from Moodle or Canvas"), QString(),
                                       tr("CSV (*.csv *.txt *.tsv)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        report([&] {
            const FilledRoster roster =
                filledRoster(readTextFile(path.toStdString()).text, fileNameOf(path.toStdString()), book_->marks());
            emit saveRequested(roster.csv);
            return joined(concatenated({roster.summary + " " + book_->marks().unscoredInWords()}, roster.warnings),
                          "\n");
        });
    });
    dialog->open();
}

void MarksDialog::showPart(int part) {
    const MarksView view = book_->view(std::max(0, part));
    heading_->setText(QString::fromStdString(view.heading));
    table_->clear();
    table_->setColumnCount(static_cast<int>(view.columns.size()));
    table_->setRowCount(static_cast<int>(view.rows.size()));
    const std::vector<QString> headings = transformed(view.columns, QString::fromStdString);
    table_->setHorizontalHeaderLabels({headings.begin(), headings.end()});
    for (int row = 0; row < std::ssize(view.rows); ++row) {
        const std::vector<QString> cells = transformed(view.rows[row], QString::fromStdString);
        for (int column = 0; column < std::ssize(cells) - (view.takesScores ? 1 : 0); ++column) {
            table_->setItem(row, column, new QTableWidgetItem(cells[column]));
        }
        if (view.takesScores) {
            QLineEdit* score = named(fmt::format("score_{}", row + 1), new QLineEdit(cells.back()));
            score->setAccessibleName(tr("The score of %1").arg(cells.front()));
            connectScoreField(score, row);
            table_->setCellWidget(row, table_->columnCount() - 1, score);
        }
    }
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    if (view.wideColumn >= 0) {
        table_->horizontalHeader()->setSectionResizeMode(view.wideColumn, QHeaderView::Stretch);
    }
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

}  // namespace credence
