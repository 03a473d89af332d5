#pragma once

#include <QListWidget>
#include <QTableWidget>

#include "core/course/marking.h"
#include "ui/document/background.h"
#include "ui/style/qt.h"

namespace credence {

/// Marks a folder, and shows the class's marks and its answers to each question. Written ones are scored here.
class MarksDialog final : public QDialog {
    Q_OBJECT

public:
    MarksDialog(const Lesson& lesson, const QString& folder, QWidget* parent);

signals:
    void saveRequested(const std::string& csv);

private:
    void take(Marks marks);
    void showPart(int row);
    void showTotals();
    void showTally(std::size_t question);
    void showWritten(std::size_t question);
    void fill(const QStringList& headings, const std::vector<QStringList>& rows, int wideColumn);
    /// Under which the settings keep a score, for as long as the answer is the same.
    QString scoreKey(const MarkedStudent& student, std::size_t question) const;

    std::string title_;
    Marks marks_;
    QListWidget* parts_;
    QLabel* heading_;
    QTableWidget* table_;
    QPushButton* save_;
    Background work_;
};

}  // namespace credence
