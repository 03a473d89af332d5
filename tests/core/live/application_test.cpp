#include "core/live/application.h"

#include "core/base/option_names.h"
#include "core/engine/editing.h"
#include "core/live/navigation.h"
#include "core/live/table_import.h"
#include "support/checks.h"

using namespace credence;

namespace {

/// A front end with no screen. It offers every service, and only notes which were asked for.
class Headless final : public Workspace {
public:
    explicit Headless(const std::string& lab, Application::Platform platform = Application::Platform::Window)
        : Workspace(sceneOf(lab), [](const Lab& opened) { return newScene(opened); }), app(*this, platform) {
        live.followWorkspace();
    }

    /// Takes jobs, and never answers them.
    class Live final : public LiveScene, private JobRunner {
    public:
        using LiveScene::LiveScene;

    private:
        JobRunner& runner() override { return *this; }
        void submit(Job /*job*/) override {}
        void setPacing(double /*pace*/, bool /*paused*/) override {}
        void grantStep() override {}
        void shownSceneChanged() override {}
        void reportChanged() override {}
        void becameCurrent() override {}
        void learningChanged() override {}
        void playbackChanged() override {}
        void wantTicks() override {}
        void notify(const std::string& /*notices*/) override {}
    };

    class Teaching final : public LiveLesson {
    public:
        using LiveLesson::LiveLesson;

    private:
        void placeChanged() override {}
        void coverChanged() override {}
        void store(const std::string& /*key*/, const std::string& /*text*/) override {}
        std::string stored(const std::string& /*key*/) const override { return {}; }
        void setVisitor(const std::string& /*key*/, const std::string& /*student*/) override {}
        std::string visitor(const std::string& /*key*/) const override { return {}; }
    };

    class App final : public Application {
    public:
        App(Headless& front, Platform platform)
            : Application(front, front.live, front.teaching, platform,
                          {.widths = {320, 276, 216, 204}, .fitsPhones = platform == Platform::Page}) {}

        std::vector<ServiceRequest> requests;

    private:
        bool offers(const std::string& /*service*/) const override { return true; }
        void serve(const ServiceRequest& request) override { requests.push_back(request); }
        void viewsChanged() override {}
        void statusChanged() override {}
    };

    Live live{*this};
    Teaching teaching{*this, live};
    App app;

private:
    void labChanged() override {
        app.followLab();
        teaching.followLab();
    }
    void changed() override {
        live.followWorkspace();
        teaching.followScene();
    }
    void accepted() override { app.say({}); }
    void turnedDown(const Error& reason) override { app.say(reason.what(), true); }
    void gestureChanged(bool /*active*/) override {}
};

TableReading readingOf(const std::string& text, const TypedRules& rules = {}) {
    return {[&](const ReadingRules& parsed) { return parseTable(text, "made.csv", parsed); }, rules};
}

}  // namespace

class ApplicationTest : public Test {
    Q_OBJECT

private slots:
    void noTwoCommandsShareAnIdOrAKey() {
        std::set<std::string> taken;
        for (const CommandMenu& menu : commandMenus()) {
            for (const Command& command : menu.commands) {
                QVERIFY2(command.service.empty() == static_cast<bool>(command.run), command.id.c_str());
                QVERIFY2(taken.insert("id " + command.id).second, command.id.c_str());
                for (const std::string& key : concatenated(command.keys, command.presentingKeys, command.pageKeys)) {
                    QVERIFY2(taken.insert("key " + key).second, key.c_str());
                }
            }
        }
    }

    void everyCommandRunsWhereItIsEnabledAndIsRefusedElsewhere() {
        for (const char* place : {"gp", "coin", "bayes-rule:3"}) {
            for (const CommandMenu& menu : commandMenus()) {
                for (const Command& command : menu.commands) {
                    Headless front("gp");
                    front.app.goTo(place);
                    const Scene before = front.scene();
                    const bool isEnabled = front.app.commandView(command.id).isEnabled;
                    front.app.run(command.id);
                    const std::string context = fmt::format("{} in {}: {}", command.id, place, front.app.message());
                    QVERIFY2((front.app.status().tone != StatusView::Tone::Error) == isEnabled, context.c_str());
                    QCOMPARE(!front.app.requests.empty(), isEnabled && (!command.service.empty() || command.question));
                    QVERIFY2(isEnabled || front.scene() == before, context.c_str());
                }
            }
        }
    }

    void keysFollowThePlatformAndPresenting() {
        Headless window("gp");
        const Headless page("gp", Application::Platform::Page);
        QCOMPARE(window.app.commandForKey("F5"), "present");
        QCOMPARE(page.app.commandForKey("F5"), std::nullopt);
        QCOMPARE(page.app.commandForKey("F"), "present");
        QCOMPARE(window.app.commandForKey("Right"), std::nullopt);
        window.app.run("present");
        QCOMPARE(window.app.commandForKey("Right"), "forward");
        window.app.run("pen");
        window.app.run("escape");
        QVERIFY(!window.app.tools.pen && window.teaching.isPresenting());
        window.app.run("escape");
        QVERIFY(!window.teaching.isPresenting());
    }

    void tryingDataInAnotherLabKeepsItsRows() {
        Headless front("gp");
        front.apply(AddRows{{{0.25, 7}}});
        const Numbers targets = front.scene().data->y();
        front.app.run("try_in_linear");
        QCOMPARE(front.scene().lab, "linear");
        QCOMPARE(front.scene().data->y(), targets);
    }

    void panesFoldAwayAndComeBack() {
        Headless front("gp", Application::Platform::Page);
        front.app.resize({1600, 900});
        QVERIFY(front.app.layout().showsNavigator && front.app.layout().showsControlColumn);
        front.app.resize({1024, 768});
        QVERIFY(!front.app.layout().showsNavigator);
        QCOMPARE(front.app.layout().summary, LayoutView::Place::InControlColumn);
        front.app.resize({360, 700});
        front.app.run("labs");
        QVERIFY(front.app.layout().isSingleColumn && front.app.layout().showsNavigator);
        front.app.goTo("linear");
        QVERIFY(!front.app.layout().showsNavigator);
        front.app.resize({1600, 900});
        QVERIFY(front.app.layout().showsNavigator);
    }

    void searchIgnoresCaseAndAccentsAndOpensItsStep() {
        Headless front("gp");
        const auto places = [&](const std::string& query) {
            return transformed(navigationRows(front.app, NavigationTab::Labs, query), &NavigationRow::place);
        };
        QCOMPARE(places("MATERN"), places("matérn"));
        const std::string step =
            filtered(places("MATERN"), [](const std::string& place) { return !place.empty(); }).at(0);
        front.app.goTo(step);
        QCOMPARE(front.app.place(), step);
        QCOMPARE(places("zzzzqq"), std::vector<std::string>{""});
    }

    void anImportFollowsItsMenusAndRules() {
        const std::string text = "a,b,c\n1,5,9\n2,7,-1\n4,6,8\n3,9,2\n";
        TableImport table(findLab("linear"), true, readingOf(text));
        table.choose("input", "b");
        table.choose("target", "c");
        QCOMPARE(table.loaded().data.x(), (Numbers{5, 7, 6, 9}));
        table.reread(readingOf(text, {{"missing", "-1"}}));
        QCOMPARE(table.loaded().data.x(), (Numbers{5, 6, 9}));
        table.reread(readingOf(text, {{"header", "nonsense"}}));
        QVERIFY(!table.view().canBeUsed);
    }

    void aMessageNamesTheOptionAsItsReaderSeesIt() {
        QCOMPARE(worded("Give [--case keep] for {}.", "[--lines]"), "Give --case keep for [--lines].");
        setMessagePlace(MessagePlace::Screen);
        const std::string onScreen = worded("Give [--case keep].");
        setMessagePlace(MessagePlace::CommandLine);
        QCOMPARE(onScreen, "Give keep in “Letter case”.");
    }

    void errorsCarryTheirKind() {
        QCOMPARE(errorCodeFrom([] { findLab("nowhere"); }), ErrorCode::UnknownName);
        QCOMPARE(errorCodeFrom([] { sceneOf("gp", {{"no_such_parameter", 1.0}}); }), ErrorCode::UnknownName);
        QCOMPARE(errorCodeFrom([] { sceneOf("gp", {{"noise_sd", -1.0}}); }), ErrorCode::InvalidValue);
        QCOMPARE(errorCodeFrom([] { sceneOf("gp", {{"kernel", std::string("rbf + (")}}); }), ErrorCode::Syntax);
        QCOMPARE(errorCodeFrom([] { sceneFromText("lab = ["); }), ErrorCode::Syntax);
    }
};

QTEST_GUILESS_MAIN(ApplicationTest)
#include "application_test.moc"
