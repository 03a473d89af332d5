// All that the page's script calls. A command is JSON with some bytes, and so is its reply.

#include "core/base/option_names.h"
#include "core/base/typesetting.h"
#include "core/data/tables/text_column.h"
#include "core/engine/lab.h"
#include "core/labs/lab_list.h"
#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/host.h"

namespace {

std::string inbox;

void prepare() {
    credence::addBuiltInLabs();
    credence::setMessagePlace(credence::MessagePlace::Screen);
    if (hostTypeset("", 0, nullptr, 0) > 0) {
        credence::setTypesetter([](const std::string& request) {
            std::string answer(hostTypeset(request.data(), request.size(), nullptr, 0), '\0');
            hostTypeset(request.data(), request.size(), answer.data(), answer.size());
            return answer;
        });
    }
    credence::setTextFolding([](std::string_view text, credence::Folding folding) {
        // No character folds to more than eleven times its length.
        std::string folded(11 * text.size(), '\0');
        folded.resize(hostFold(text.data(), text.size(), static_cast<int>(folding), folded.data(), folded.size()));
        return folded;
    });
}

}  // namespace

/// Room for the next command; null if there is none.
extern "C" char* reserve(std::size_t size) {
    try {
        inbox.assign(size, '\0');
        return inbox.data();
    } catch (const std::exception&) {
        return nullptr;
    }
}

/// Its JSON takes the first `jsonSize` bytes of the room.
extern "C" void command(std::size_t jsonSize) {
    if (credence::allLabs().empty()) {
        prepare();
    }
    const std::string message = std::exchange(inbox, {});
    const credence::Reply reply =
        credence::answer(std::string_view(message).substr(0, jsonSize), std::string_view(message).substr(jsonSize));
    const std::string json = reply.json.dump(-1, ' ', false, credence::Json::error_handler_t::replace);
    hostReply(json.data(), json.size(), reply.bytes.data(), reply.bytes.size());
}
