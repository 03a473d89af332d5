#pragma once

#include "ui/document/live_report.h"
#include "ui/style/qt.h"

namespace credence {

/// The one place for words from the program: a refusal or other message until the next edit, else the fit's notices,
/// else the lab's hint. Its height never changes, so the plots do not jump.
class StatusLine final : public QLabel {
    Q_OBJECT

public:
    StatusLine(Document& document, LiveReport& live, QWidget* parent);

    /// Hides it unless it has a refusal to show.
    void setErrorsOnly(bool errorsOnly);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    enum class Tone { Hint, Notice, Error };

    void showMessage(const QString& message, bool isError);
    void refresh();

    Document& document_;
    LiveReport& live_;
    QString message_;
    bool isError_ = false;
    bool errorsOnly_ = false;
    Tone tone_ = Tone::Hint;
};

}  // namespace credence
