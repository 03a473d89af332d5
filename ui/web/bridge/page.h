#pragma once

#include "core/live/live_lesson.h"
#include "core/live/player.h"
#include "ui/web/bridge/plots.h"

namespace credence {

/// What a page was exported with.
struct PageContent {
    Scene scene;  ///< That it opens on, outside a lesson.
    std::optional<Lesson> lesson;
    int step = 0;
    bool course = false;  ///< Whether it has every lesson and lab.
};

/// The page's side of the live scene: it holds a job until the script has a worker ready for it.
class WorkerMailbox final : public JobRunner {
public:
    void submit(Job job) override;
    void setPacing(double pace, bool paused) override;
    void grantStep() override;

    /// The newest job, without its data if the worker has them already.
    std::string take(bool freshWorker);
    std::uint64_t lastTaken() const { return lastTaken_; }

private:
    Job newest_;
    std::shared_ptr<const Dataset> sentData_;
    std::uint64_t lastTaken_ = 0;
};

/// The window's parts, joined as they are there, with the script in Qt's place.
class Page final : public Workspace, private GestureListener {
public:
    Page(PageContent exported, bool calm);

    /// "gp", or "elbo:2" for a step. Throws InputError if the page has no such place.
    void goTo(const std::string& place);
    std::string place() const;
    /// As the open place was before anyone changed it.
    Scene baseScene() const;
    /// The open scene as an address holds it, without data that the page can supply; empty if it is the base, and
    /// nothing if it is too large.
    /// With `isShared`, it has only the columns that the model uses.
    std::optional<std::string> sceneForAddress(bool isShared) const;
    /// Keeps the open scene for Back and Forward, and gives the number that brings it back.
    std::size_t holdScene();
    /// Throws InputError if no scene of the open lab has that number.
    void takeHeldScene(std::size_t number);
    /// Throws InputError, and changes nothing, unless that is a sound scene of the open lab.
    void takeFromAddress(const std::string& text);

    void say(std::string words, bool isError = false);
    /// Moves glides, drifts and a playing timeline on. False if nothing needs another frame.
    bool tick();

    class Live final : public LiveScene {
    public:
        explicit Live(Page& page) : LiveScene(page), page_(page) {}

        WorkerMailbox mailbox;

    private:
        JobRunner& runner() override { return mailbox; }
        void shownSceneChanged() override { page_.touch(true); }
        void reportChanged() override { page_.touch(); }
        void becameCurrent() override { page_.teaching.followReport(); }
        void learningChanged() override { page_.touch(true); }
        void playbackChanged() override { page_.touch(); }
        void wantTicks() override { page_.touch(); }
        void notify(const std::string& notices) override { page_.say(notices); }

        Page& page_;
    };

    class Teaching final : public LiveLesson {
    public:
        explicit Teaching(Page& page) : LiveLesson(page, page.live), page_(page) {}

    private:
        void placeChanged() override { page_.touch(true); }
        void coverChanged() override { page_.touch(); }
        void store(const std::string& key, const std::string& text) override;
        std::string stored(const std::string& key) const override;
        void setVisitor(const std::string& key, const std::string& student) override;
        std::string visitor(const std::string& key) const override;

        Page& page_;
    };

    /// The view has changed, and perhaps the controls in it.
    void touch(bool controls = false);

    PageContent content;
    Live live{*this};
    Teaching teaching{*this};
    Plots plots{*this};
    std::unique_ptr<Player> player;
    const Theme* theme = &allThemes().front();
    std::string message;
    bool messageIsError = false;
    std::string definitions;  ///< Of the legend's entry that is pointed at.
    bool controlsChanged = true;
    int edits = 0;  ///< Rises with each change of the scene or the place, but not as draws drift.

private:
    void labChanged() override;
    void changed() override;
    void accepted() override { say({}); }
    void turnedDown(const Error& reason) override { say(reason.what(), true); }
    void gestureChanged(bool active) override;

    void dragStarted() override { beginGesture(); }
    void dragFinished() override { endGesture(); }
    void editWanted(const Edit& edit, const std::string& series) override { apply(edit, series); }
    void sketched(Point from, Point to) override { teaching.sketch(from, to); }
    void sketchNudged(Point steps) override { teaching.nudgeSketch(steps); }
    void legendPointedAt(const std::string& words) override;
    void drawPointedAt(int draw) override { plots.setLitDraw(draw); }

    bool hasLab(const std::string& name) const;

    std::vector<Scene> held_;
    Moment lastBeat_;
    bool ticking_ = false;
};

/// What the script shows, as JSON. The controls come only when they have changed.
Json viewOf(Page& page, PlotArea plotArea);
/// The themes, the icons, and the labs and lessons that it has.
Json fixturesOf(const Page& page);
/// Null outside a lesson.
Json stepViewOf(const Page& page);
/// For the speaker: the open step's notes, and the next step's words.
Json notesOf(const Page& page);
Json controlsOf(const Page& page);
/// So many of the open scene's rows, from the first.
Json rowsOf(const Page& page, std::size_t first, std::size_t count);

}  // namespace credence
