// What a page answers to its host: another page's script, or a learning platform.

#include "core/engine/editing.h"
#include "ui/web/bridge/call.h"

namespace credence {
namespace {

/// All of them or none, and a refusal goes back to the host's script.
void setFigureParameters(Call& call) {
    SetParameters edit;
    for (const auto& [name, text] : call.message.at("values").get<std::map<std::string, std::string>>()) {
        edit.values[name] = text;
    }
    call.page.replace(edited(call.page.scene(), edit));
}

void giveFigureParameters(Call& call) {
    for (const auto& [name, value] : call.page.scene().parameters) {
        call.reply.json[name] = std::visit([](const auto& held) { return asJson(held); }, value);
    }
}

}  // namespace

const Commands& hostedQuestions() {
    static const Commands all{
        {"setParameters", setFigureParameters},
        {"parameters", giveFigureParameters},
        {"resumeRecord", [](Call& call) { call.page.learningRecord.resume(call.text(), call.page.teaching); }},
        {"platformReport",
         [](Call& call) { call.reply.json = asJson(call.page.learningRecord.follow(call.page.teaching)); }},
    };
    return all;
}

}  // namespace credence
