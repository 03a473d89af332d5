#include "core/engine/editing.h"
#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

std::vector<Command> labOpeners() {
    constexpr std::size_t labsWithKeys = 9;
    std::vector<Command> all;
    for (const Lab* lab : allLabs()) {
        Command command{.id = "lab_" + lab->name,
                        .label = lab->title,
                        .submenu = "Open a lab",
                        .isHidden = [](const Application& app) { return !app.hasCourse(); },
                        .run = [lab](Application& app) { app.workspace.switchLab(*lab); }};
        if (all.size() < labsWithKeys) {
            command.keys = {fmt::format("Ctrl+{}", all.size() + 1)};
        }
        all.push_back(std::move(command));
    }
    return all;
}

bool canTakeOpenData(const Lab* lab, const Application& app) {
    const Scene& scene = app.workspace.scene();
    return scene.data && lab->name != scene.lab && app.hasLab(lab->name) && canShowFit(app) &&
           app.workspace.lab().schema().takesTables() && lab->schema().fault(*scene.data).empty();
}

void takeOpenDataTo(const Lab* lab, Application& app) {
    const Scene from = app.workspace.scene();
    app.workspace.switchLab(*lab);
    app.workspace.apply(CopyData{from});
}

std::vector<Command> dataMovers() {
    std::vector<Command> all;
    for (const Lab* lab : allLabs()) {
        if (lab->data && lab->data->takesTables()) {
            all.push_back({.id = "try_in_" + lab->name,
                           .label = lab->title,
                           .submenu = "Try this data in",
                           .isEnabled = std::bind_front(canTakeOpenData, lab),
                           .run = std::bind_front(takeOpenDataTo, lab)});
        }
    }
    return all;
}

Command openAsModel() {
    const auto converterOf = [](const Application& app) { return app.workspace.lab().interacting.asWrittenModel; };
    return {.id = "open_as_model",
            .label = "Open as a model",
            .help = "Writes this model and its priors as statements, in the lab for your own model.",
            .button = Button::AmongModelControls,
            .isEnabled = [](const Application& app) { return app.hasLab("model") && canShowFit(app); },
            .isHidden = [=](const Application& app) { return converterOf(app) == nullptr; },
            .run = [=](Application& app) { app.openScene(completed(converterOf(app)(app.workspace.scene()))); }};
}

std::optional<std::string> offeredTrigger(const Application& app) {
    const ParamSpecs specs = app.lesson.offeredParameters();
    const auto found = std::ranges::find(specs, ParamKind::Trigger, &ParamSpec::kind);
    return found == specs.end() ? std::nullopt : std::optional(found->name);
}

Player::State playback(const Application& app) {
    return app.player && app.lesson.showsTransport() ? app.player->state() : Player::State{};
}

/// Makes the command a button of the transport bar, which is greyed out while there is nothing to play.
Command inTransportBar(Command command) {
    command.button = Button::InTransportBar;
    command.isEnabled = [](const Application& app) { return playback(app).length > 0; };
    command.showsButton = [isHidden = command.isHidden](const Application& app) { return !isHidden || !isHidden(app); };
    return command;
}

std::vector<Command> playing() {
    const auto moveBy = [](double steps) { return [steps](Application& app) { app.player->move(steps); }; };
    return {
        {.id = "learn",
         .label = "Optimise, or cancel",
         .startsGroup = true,
         .keys = {"Ctrl+L"},
         .isEnabled = [](const Application& app) { return offeredTrigger(app).has_value(); },
         .run = [](Application& app) { app.toggleLearning(offeredTrigger(app).value_or("")); }},
        inTransportBar({.id = "first",
                        .label = "Back to the start",
                        .icon = Icon::First,
                        .startsGroup = true,
                        .keys = {"{"},
                        .run = moveBy(-HUGE_VAL)}),
        inTransportBar({.id = "previous",
                        .label = "One step back",
                        .icon = Icon::Previous,
                        .keys = {"["},
                        .isHidden = [](const Application& app) { return !playback(app).goesBack; },
                        .run = moveBy(-1)}),
        inTransportBar({.id = "play",
                        .label = "Play",
                        .icon = Icon::Play,
                        .keys = {"F6"},
                        .adjust =
                            [](const Application& app, CommandView& view) {
                                if (playback(app).playing) {
                                    view.label = "Pause";
                                    view.icon = Icon::Pause;
                                }
                            },
                        .run = [](Application& app) { app.player->togglePlaying(); }}),
        inTransportBar({.id = "next", .label = "One step on", .icon = Icon::Next, .keys = {"]"}, .run = moveBy(1)}),
        inTransportBar(
            {.id = "last", .label = "On to the end", .icon = Icon::Last, .keys = {"}"}, .run = moveBy(HUGE_VAL)}),
        inTransportBar({.id = "shuffle",
                        .label = "Shuffle the order",
                        .icon = Icon::Shuffle,
                        .keys = {"F7"},
                        .isHidden = [](const Application& app) { return !playback(app).shuffles; },
                        .run = [](Application& app) { app.workspace.apply(RunAction{"shuffle"}); }}),
    };
}

}  // namespace

std::vector<Command> labMenu() {
    return concatenated(concatenated(labOpeners(), dataMovers()), {openAsModel()}, playing());
}

}  // namespace credence::commands
