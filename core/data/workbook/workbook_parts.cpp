#include "core/data/workbook/workbook_parts.h"

#include <charconv>

namespace credence {
namespace {

std::string percentDecoded(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char code = 0;
        const std::string_view digits = text.substr(at + 1, 2);
        const bool isEscape =
            text[at] == '%' &&
            std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data() == 2;
        plain += isEscape ? static_cast<char>(code) : text[at];
        at += isEscape ? 2 : 0;
    }
    return plain;
}

std::string resolvedPart(const std::string& folder, const std::string& target) {
    std::vector<std::string> path;
    for (const std::string& name : splitList(target.starts_with('/') ? target : folder + target, '/')) {
        if (name == ".." && !path.empty()) {
            path.pop_back();
        } else if (name != ".") {
            path.push_back(name);
        }
    }
    return joined(path, "/");
}

}  // namespace

std::string_view XmlElement::attribute(std::string_view wanted) const {
    const auto found = std::ranges::find_if(attributes, [&](const auto& each) { return each.first == wanted; });
    return found == attributes.end() ? std::string_view() : found->second;
}

void refuseWorkbook(WorkbookFault fault, const std::string& part) {
    refuseIf(fault == WorkbookFault::NotAnArchive,
             "it is damaged, has a password, or is not an .xlsx workbook. Save it again as .xlsx or CSV.");
    refuseIf(fault == WorkbookFault::TooLarge, "it unpacks to more than the limit of 256 MB.", ErrorCode::PastLimit);
    throw InputError("its part " + part + " is damaged.");
}

std::vector<WorkbookLink> linksOf(const WorkbookParts& parts, const std::string& part) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    std::vector<WorkbookLink> links;
    parts(folder + "_rels/" + part.substr(folder.size()) + ".rels", {.start = [&](const XmlElement& element) {
              const std::string_view type = element.attribute("Type");
              links.push_back({std::string(element.attribute("Id")), std::string(type.substr(type.rfind('/') + 1)),
                               resolvedPart(folder, replaced(percentDecoded(element.attribute("Target")), "\\", "/"))});
          }});
    return links;
}

}  // namespace credence
