#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/lesson/step_text.h"
#include "ui/style/qt.h"

namespace credence {

/// How the parts of a lesson's page are set.
struct StepLook {
    const Theme* theme = &allThemes().front();
    double pixelSize = 15;
    StepText::Form form = StepText::Form::Caption;
    double imageHeight = 0;  ///< As StepText::setImageHeight() takes it.
    bool operator==(const StepLook&) const = default;
};

/// Some of the open step's words, with a live formula. A term of the glossary explains itself under the pointer or the
/// keyboard's focus.
class StepView final : public QWidget {
    Q_OBJECT

public:
    StepView(const char* name, const LessonSession& session, QWidget* parent);

    /// It keeps room for the `other` words too. It gives none back until restart(), so that the plots stay put.
    void setWords(const StepLook& look, const RichText& words, const std::string& formula = {},
                  const RichText& other = {});
    void restart();
    const StepText& text() const { return text_; }

signals:
    /// "panel/layer", or empty for none.
    void markPointedAt(const std::string& mark);
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void fitHeight();
    void light(int term);
    void explain(int entry);

    const LessonSession& session_;
    StepLook look_;
    StepText text_;
    StepText other_;
    int leastHeight_ = 0;
    int lit_ = -1;
    int explained_ = -1;
};

inline std::string translatedPhrase(const std::string& phrase) {
    return translated(phrase).toStdString();
}

}  // namespace credence
