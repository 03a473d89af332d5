#include "ui/shell/window_application.h"

#include "core/base/option_names.h"

namespace credence {
namespace {

constexpr PaneLayout::Shape windowShape{.widths = {380, 276, 216, 204}};

}  // namespace

WindowApplication::WindowApplication(Document& document, LiveReport& liveReport, LessonSession& session,
                                     Draft& windowDraft)
    : Application(document, liveReport, session, Platform::Window, windowShape) {
    draft = &windowDraft;
    setMessagePlace(MessagePlace::Screen);

    connect(&document, &Document::refused, this, [this](const QString& why) { say(why.toStdString(), true); });
    connect(&document, &Document::noticed, this, [this](const QString& news) { say(news.toStdString()); });
    connect(&document, &Document::accepted, this, [this] { say({}); });
    connect(&liveReport, &LiveReport::reportChanged, this, &WindowApplication::statusChanged);
    connect(&session, &LessonSession::placeChanged, this, &WindowApplication::statusChanged);

    const auto announce = [this] {
        if (!workspace.inGesture()) {
            emit viewsChanged();
        }
    };
    connect(&document, &Document::labChanged, this, [this] { followLab(); });
    connect(&session, &LessonSession::placeChanged, this, [this] {
        followPlace();
        emit viewsChanged();
    });
    connect(&document, &Document::changed, this, announce);
    connect(&document, &Document::gestureChanged, this, announce);
    connect(&session, &LessonSession::coverChanged, this, announce);
    connect(&windowDraft, &Draft::draftChanged, this, announce);
}

}  // namespace credence
