#pragma once

#include "core/live/editor/lesson_draft.h"
#include "ui/document/background.h"
#include "ui/lesson/lesson_session.h"

namespace credence {

/// The draft in the window, with its changes as a signal and its maths typeset in the background.
class Draft final : public QObject, public LessonDraft {
    Q_OBJECT

public:
    Draft(Document& document, LiveReport& live, LessonSession& session);

    /// Throws InputError.
    void save(const std::string& path);
    bool isTypesetting() const { return nextMaths().has_value(); }

signals:
    void draftChanged() override;

private:
    void wantTypesetting() override { pause_.start(); }
    void typesetNext();

    QTimer pause_;
    Background typesetting_;
};

}  // namespace credence
