#pragma once

#include "core/data/tables/reading_rules.h"
#include "core/live/command.h"
#include "core/live/editor/lesson_draft.h"
#include "core/live/live_lesson.h"
#include "core/live/pane_layout.h"
#include "core/live/player.h"
#include "core/page/theme.h"

namespace credence {

/// The application, without any widget: it runs commands, and gives the views that a front end draws. A front end
/// derives from it, to supply the services that only a platform has, such as files and the clipboard.
class Application {
public:
    enum class Platform { Window, Page };

    Application(Workspace& openWorkspace, LiveScene& liveScene, LiveLesson& liveLesson, Platform platform,
                PaneLayout::Shape shape);
    virtual ~Application() = default;
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;

    // The front end passes these on from the workspace and the lesson.
    void followLab();
    void followPlace();

    // Commands.
    /// `panel` is the name or the slot of the panel that it was asked for on, if any. A failure goes to the status
    /// line.
    void run(const std::string& id, const std::string& panel = {});
    /// For a command whose question the user has just agreed to.
    void runConfirmed(const std::string& id);
    /// The enabled command that has this key now, if there is one.
    std::optional<std::string> commandForKey(const std::string& key) const;
    CommandView commandView(const std::string& id) const;
    /// Of those commands, the ones that can be run now.
    std::vector<CommandView> enabledCommands(const std::vector<std::string>& ids) const;
    std::vector<MenuView> menus() const;
    std::vector<CommandView> panelMenu() const;
    /// Those that have a key and are in no menu.
    std::vector<CommandView> keyOnlyCommands() const;
    /// Those that show there now.
    std::vector<CommandView> buttons(Command::Button place) const;
    /// The buttons among the controls: the lab's own, and the commands about its data.
    std::vector<Action> controlActions() const;
    void runControlAction(const std::string& name);

    // Places.
    /// Opens a lab, as in "gp", a lesson, as in "elbo", or a step, as in "elbo:2". The name "step" stands for the
    /// user's own lesson. Throws InputError if there is no such place.
    void goTo(const std::string& place);
    std::string place() const;
    /// The last lesson that was open and is not one of the course.
    const std::optional<Lesson>& ownLesson() const { return ownLesson_; }
    void setOwnLesson(Lesson own) { ownLesson_ = std::move(own); }
    static constexpr auto ownLessonName = "step";

    // Data.
    /// Opens the scene, and starts its trigger if it has one set.
    void openScene(Scene scene);
    /// Takes the data to that lab, and shows the notices.
    void useData(const Lab& lab, Dataset data, const std::string& notices);
    /// Notes the table that was read last, so that its columns can be chosen again.
    void rememberTable(std::string name, TypedRules rules);
    bool showsLastTable() const;
    /// For test rows and new rows, which have no preview of their own.
    TypedRules rulesForMoreRows() const { return showsLastTable() ? lastRules_ : TypedRules{}; }
    /// For an edit in the data table, which a question may forbid. False if it was refused.
    bool editData(const Edit& edit);

    /// Starts the lab's trigger, or cancels it if it is running.
    void toggleLearning(const std::string& trigger);

    // The status line. A message stays until the next edit.
    void say(std::string words, bool isError = false);
    const std::string& message() const { return message_; }

    // Panes and presenting.
    void resize(Size size);
    void setPaneOpen(Pane pane, bool open);
    bool isPaneOpen(Pane pane) const { return panes_.isOpen(pane, paneContent()); }
    void putAwayFloatingNavigator();
    /// As far as the plots keep their room.
    void setEditorWidth(double width);
    /// Whether "Save" means the draft, and not the scene.
    bool isWriting() const;
    /// Whether there is anything for that pane to show.
    bool hasControlColumn() const;
    bool hasDataTable() const;
    void setPresenting(bool presenting);

    // The other views, in application_views.cpp.
    StatusView status() const;
    LayoutView layout() const { return panes_.view(paneContent()); }
    /// Nothing while the bar is not shown.
    std::optional<TransportView> transport() const;
    /// Nothing unless a question is open.
    std::optional<QuestionView> question() const;
    std::vector<HelpSection> help() const;
    /// The front end must have a draft.
    EditorView editor() const;
    /// "3 / 12", or the number that a presenter is typing.
    std::string stepCounter() const;
    /// Every step of the open lesson.
    std::vector<StepCard> overview() const;

    // A page may hold only part of the program.
    virtual bool hasLab(const std::string& /*name*/) const { return true; }
    virtual bool hasCourse() const { return true; }
    /// What "Reset this lab" goes back to.
    virtual Scene initialScene() const;

    // What the commands work on.
    Workspace& workspace;
    LiveScene& live;
    LiveLesson& lesson;
    std::unique_ptr<Player> player;  ///< Null in a lab with nothing to play.
    LessonDraft* draft = nullptr;    ///< Null in a front end without a lesson editor.
    PresenterTools tools;
    const Theme* theme = &allThemes().front();
    /// The slot of the panel that the running command is for.
    std::string activeSlot() const;

protected:
    virtual bool offers(const std::string& service) const = 0;
    virtual void serve(const ServiceRequest& request) = 0;
    /// A view has changed, though the workspace, the live scene and the lesson have not announced anything.
    virtual void viewsChanged() = 0;
    virtual void statusChanged() = 0;
    /// The slot of the panel that has the keyboard or the pointer; empty for the first.
    virtual std::string panelInUse() const { return {}; }

private:
    bool exists(const Command& command) const;
    bool isEnabled(const Command& command) const;
    std::vector<std::string> keysOf(const Command& command) const;
    CommandView viewOf(const Command& command) const;
    void carryOut(const Command& command);
    PaneLayout::Content paneContent() const;

    Platform platform_;
    PaneLayout panes_;
    std::string activePanel_;
    std::string message_;
    bool messageIsError_ = false;
    std::string lastTable_;
    TypedRules lastRules_;
    std::optional<Lesson> ownLesson_;
    std::optional<int> ownLessonStep_;
};

}  // namespace credence
