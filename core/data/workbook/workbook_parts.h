#pragma once

#include "core/base/basics.h"

namespace credence {

/// The start of an element. Its names have no namespace prefix.
struct XmlElement {
    /// Empty if it has none of that name.
    std::string_view attribute(std::string_view wanted) const;

    std::string name;
    std::vector<std::pair<std::string, std::string>> attributes;
};

struct XmlHandler {
    std::function<void(const XmlElement&)> start = [](const XmlElement& /*element*/) {};
    /// `text` is the content of an element that has no children.
    std::function<void(std::string_view name, std::string_view text)> end = [](std::string_view, std::string_view) {};
};

inline constexpr std::size_t maxWorkbookBytes = std::size_t{256} * 1024 * 1024;

/// Reads one of the XML files inside an `.xlsx`, by its name in any letter case. A missing part has no elements. Each
/// front end unzips and parses with its own libraries. Throws InputError, without the file's name.
using WorkbookParts = std::function<void(const std::string& part, const XmlHandler&)>;

/// Why a front end cannot read the parts.
enum class WorkbookFault { NotAnArchive, TooLarge, DamagedPart };
[[noreturn]] void refuseWorkbook(WorkbookFault fault, const std::string& part = {});

struct WorkbookLink {
    std::string id;
    std::string kind;  ///< The last word of its type, such as "worksheet".
    std::string part;
};

/// The parts that this one refers to. An empty name is the package itself.
std::vector<WorkbookLink> linksOf(const WorkbookParts& parts, const std::string& part);

}  // namespace credence
