#pragma once

#include "core/live/application.h"
#include "core/live/learning_record.h"
#include "ui/web/bridge/handout.h"
#include "ui/web/bridge/plots.h"

namespace credence {

/// What a page was exported with.
struct PageContent {
    Scene scene;  ///< That it opens on, outside a lesson.
    std::optional<Lesson> lesson;
    int step = 0;
    bool course = false;             ///< Whether it has every lesson and lab.
    bool isStudio = false;           ///< Whether it has the lesson editor too.
    std::set<std::string> services;  ///< Those that its script offers to the commands.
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

    /// As Application::goTo(), but an empty place is where the page starts.
    void goTo(const std::string& place);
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
        void becameCurrent() override {
            page_.teaching.followReport();
            page_.touch(page_.content.isStudio);
        }
        void learningChanged() override { page_.touch(true); }
        void playbackChanged() override { page_.touch(); }
        void wantTicks() override { page_.touch(); }
        void notify(const std::string& notices) override { page_.app.say(notices); }

        Page& page_;
    };

    class Teaching final : public LiveLesson {
    public:
        explicit Teaching(Page& page) : LiveLesson(page, page.live), page_(page) {}

    private:
        void placeChanged() override {
            page_.app.followPlace();
            page_.touch(true);
        }
        void coverChanged() override { page_.touch(); }
        void store(const std::string& key, const std::string& text) override;
        std::string stored(const std::string& key) const override;
        void setVisitor(const std::string& key, const std::string& student) override;
        std::string visitor(const std::string& key) const override;

        Page& page_;
    };

    class Draft final : public LessonDraft {
    public:
        explicit Draft(Page& page) : LessonDraft(page, page.live, page.teaching), page_(page) {}

    private:
        void draftChanged() override { page_.touch(true); }
        /// The script asks for the maths whenever the draft's revision has risen.
        void wantTypesetting() override { page_.touch(); }

        Page& page_;
    };

    class App final : public Application {
    public:
        explicit App(Page& page);

        bool hasLab(const std::string& name) const override;
        bool hasCourse() const override { return page_.content.course; }
        Scene initialScene() const override { return page_.baseScene(); }

        /// What commands have asked of the script, which hears of it in the reply to its message.
        std::vector<ServiceRequest> requests;

    private:
        bool offers(const std::string& service) const override { return page_.content.services.contains(service); }
        void serve(const ServiceRequest& request) override { requests.push_back(request); }
        void viewsChanged() override { page_.touch(true); }
        void statusChanged() override { page_.touch(status().tone == StatusView::Tone::Error); }

        Page& page_;
    };

    /// The view has changed, and perhaps the controls in it.
    void touch(bool controls = false);

    PageContent content;
    Live live{*this};
    Teaching teaching{*this};
    Plots plots{*this};
    Draft draft{*this};  ///< Only the studio shows it.
    App app{*this};
    std::unique_ptr<PrintedLesson> handout;  ///< While one is being printed.
    LearningRecord learningRecord;
    std::string definitions;  ///< Of the legend's entry that is pointed at.
    bool controlsChanged = true;
    int edits = 0;  ///< Rises with each change of the scene or the place, but not as draws drift.

private:
    void labChanged() override;
    void changed() override;
    void accepted() override { app.say({}); }
    void turnedDown(const Error& reason) override { app.say(reason.what(), true); }
    void gestureChanged(bool active) override;

    void dragStarted() override { beginGesture(); }
    void dragFinished() override { endGesture(); }
    void editWanted(const Edit& edit, const std::string& series) override { apply(edit, series); }
    void sketched(Point from, Point to) override { teaching.sketch(from, to); }
    void sketchNudged(Point steps) override { teaching.nudgeSketch(steps); }
    void legendPointedAt(const std::string& words) override;
    void drawPointedAt(int draw) override { plots.setLitDraw(draw); }

    std::vector<Scene> held_;
    Moment lastBeat_;
    bool ticking_ = false;
};

/// It also moves whatever is animated on by a frame.
web::ViewUpdate nextView(Page& page, PlotArea plotArea);
web::Fixtures fixturesOf(const Page& page);
/// Nothing outside a lesson.
std::optional<web::Step> stepViewOf(const Page& page);
web::SpeakerNotes notesOf(const Page& page);

/// With the values of its terms in that report. Nothing if it is empty.
std::optional<web::Formula> formulaViewOf(const Lesson& lesson, const std::string& formula, const Report& report,
                                          const Theme& theme);
std::vector<web::Group> controlsOf(const Page& page);
/// So many of the open scene's rows, from the first.
web::Rows rowsOf(const Page& page, std::size_t first, std::size_t count);

}  // namespace credence
