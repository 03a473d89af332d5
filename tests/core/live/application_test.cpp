#include "core/live/application.h"

#include "core/base/option_names.h"
#include "core/course/course.h"
#include "core/engine/editing.h"
#include "core/live/navigation.h"
#include "core/live/table_import.h"
#include "support/checks.h"
#include "support/headless.h"

using namespace credence;

namespace {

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
                    const bool asks = isEnabled && command.question && !command.question(front.app).empty();
                    front.app.run(command.id);
                    const std::string context = fmt::format("{} in {}: {}", command.id, place, front.app.message());
                    QVERIFY2((front.app.status().tone != StatusView::Tone::Error) == isEnabled, context.c_str());
                    QCOMPARE(!front.app.requests.empty(), asks || (isEnabled && !command.service.empty()));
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

    void searchPutsTheLessonThatTeachesItFirst() {
        const Headless front("gp");
        const auto first = [&](const std::string& query) {
            const auto rows = navigationRows(front.app, NavigationTab::Course, query);
            const std::string place = std::ranges::find(rows, NavigationRow::Kind::Entry, &NavigationRow::kind)->place;
            return place.substr(0, place.find(':'));
        };
        QCOMPARE(first("Gaussian process"), "functions-as-gaussians");
        QCOMPARE(first("out of distribution"), "out-of-distribution");
        QCOMPARE(first("Bayes’ rule"), "bayes-rule");
        for (const CourseEntry& entry : course()) {
            QCOMPARE(first(entry.outline().title), entry.name);
        }
    }

    void aPresenterJumpsByNumber() {
        Headless front("gp");
        front.app.goTo("bayes-rule:1");
        front.app.run("present");
        const auto press = [&](const char* key) { front.app.run(front.app.commandForKey(key).value_or("")); };
        press("4");
        press("Enter");
        QCOMPARE(front.app.place(), "bayes-rule:4");
        QCOMPARE(front.app.commandForKey("Enter"), std::nullopt);
        QVERIFY(front.app.overview().at(3).isOpen);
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
