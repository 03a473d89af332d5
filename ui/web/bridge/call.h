#pragma once

#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/page.h"

namespace credence {

/// One message from the script to the page, and its reply.
struct Call {
    Page& page;
    const Json& message;
    std::string_view bytes;
    Reply reply;
    bool taken = false;

    std::string name() const { return textAt(message, "name"); }
    std::string text() const { return textAt(message, "text"); }
    bool on() const { return message.at("on"); }
    double number(const char* key) const { return message.at(key); }
    /// A lab's controls stay on the screen for a frame after it has been left. What they send then is not meant for the
    /// lab that is open now.
    bool isLate() const { return !page.plots.areOf(page.scene().lab); }
    void set(const std::string& parameter, const Value& value, const std::string& series = {}) {
        taken = page.apply(SetParameters{{{parameter, value}}}, series);
    }
    Player& player() const {
        refuseIf(!page.app.player, "There is nothing to play here.");
        return *page.app.player;
    }
    Plots::Plot& plot() const {
        Plots::Plot* found = page.plots.find(name());
        refuseIf(found == nullptr, "That panel is no longer shown.");
        return *found;
    }
};

using Commands = std::map<std::string, void (*)(Call&)>;

// A command changes something, and its failure goes to the status line. A question leaves the view as it is.

const Commands& studioCommands();
const Commands& studioQuestions();

/// Of a page that is an embedded figure, or reports to a learning platform.
const Commands& hostedQuestions();

}  // namespace credence
