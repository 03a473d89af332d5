#pragma once

#include "core/base/json.h"

namespace credence {

// Each command is an object whose "do" names it. page_views.h has the forms of the replies.

struct Reply {
    Json json = Json::object();
    std::string bytes;
};

/// A failure's reply is {"error": words}.
Reply answer(std::string_view json, std::string_view bytes);

/// Nothing if the command is not one of a worker's.
std::optional<Reply> workerCommand(const std::string& name, const Json& message, std::string_view bytes);
Reply pageCommand(const std::string& name, const Json& message, std::string_view bytes);
/// On the reader's tables, which the script has decoded; nothing if it is none of those.
std::optional<Reply> tableCommand(const std::string& name, const Json& message, std::string_view bytes);
/// On sets of pictures, which the script has unpacked or decoded; nothing if it is none of those.
std::optional<Reply> pictureCommand(const std::string& name, const Json& message, std::string_view bytes);

/// On a whole lesson: checking it, computing its steps, and marking it. Nothing if it is none of those.
std::optional<Reply> lessonCommand(const std::string& name, const Json& message, std::string_view bytes);

/// The bytes of the message's files, which follow one another.
std::vector<std::string_view> partsOf(const Json& message, std::string_view bytes);

/// The member as text; empty if there is none.
inline std::string textAt(const Json& message, const char* key) {
    return message.value(key, std::string());
}

}  // namespace credence
