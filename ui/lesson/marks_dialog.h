#pragma once

#include <QTableWidget>

#include "core/live/mark_book.h"
#include "ui/document/background.h"
#include "ui/style/qt.h"

namespace credence {

/// Marks a folder, and shows the class's marks and its answers to each question. Written ones are scored here, into a
/// file in that folder.
class MarksDialog final : public QDialog {
    Q_OBJECT

public:
    MarksDialog(const Lesson& lesson, const QString& folder, QWidget* parent);

signals:
    void saveRequested(const std::string& csv);

private:
    void take(MarkBook book);
    void importScoresFromSettings();
    void showPart(int part);
    void setScore(int student, const QString& typed);
    void connectScoreField(QLineEdit* field, int student);
    void saveScores();
    void askForRoster();
    /// Shows the message, or else the Error that is thrown.
    void report(const std::function<std::string()>& work);

    QString folder_;
    std::optional<MarkBook> book_;
    QListWidget* parts_;
    QLabel* heading_;
    QTableWidget* table_;
    QPlainTextEdit* message_;
    QPushButton* save_;
    QPushButton* roster_;
    Background work_;
};

}  // namespace credence
