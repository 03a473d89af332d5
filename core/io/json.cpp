#include "core/io/json.h"

#include <cmath>

#include "core/base/text.h"

namespace credence {
namespace {

Json numbersToJson(double value) {
    return std::isinf(value) ? Json(value > 0 ? "inf" : "-inf") : Json(value);
}

template <typename Element>
Json numbersToJson(const std::vector<Element>& values) {
    Json array = Json::array();
    for (const Element& value : values) {
        array.push_back(numbersToJson(value));
    }
    return array;
}

const char* kindName(ParamKind kind) {
    static const std::map<ParamKind, const char*> names{{ParamKind::Real, "number"}, {ParamKind::Integer, "integer"},
                                                        {ParamKind::Flag, "flag"},   {ParamKind::Choice, "choice"},
                                                        {ParamKind::Text, "text"},   {ParamKind::Expression, "text"},
                                                        {ParamKind::List, "list"},   {ParamKind::Trigger, "flag"}};
    return names.at(kind);
}

}  // namespace

Json toJson(const Value& value, ParamKind kind) {
    if (kind == ParamKind::Integer) {
        return static_cast<std::int64_t>(std::get<double>(value));
    }
    return std::visit([](const auto& content) { return Json(content); }, value);
}

Json toJson(const ParamSpec& spec) {
    Json json{{"name", spec.name},
              {"label", spec.label},
              {"type", kindName(spec.kind)},
              {"default", toJson(spec.initial, spec.kind)}};
    if (spec.kind == ParamKind::Real || spec.kind == ParamKind::Integer) {
        json["range"] = {spec.limits.low, spec.limits.high};
        json["slider"] = {spec.slider.low, spec.slider.high};
    }
    if (!spec.options.empty()) {
        json["choices"] = namesOf(spec.options);
    }
    json["help"] = spec.help;
    return json;
}

Json toJson(const Results& results) {
    Json json = Json::object();
    for (const auto& [name, value] : results) {
        json[name] = std::visit([](const auto& numbers) { return numbersToJson(numbers); }, value);
    }
    return json;
}

std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace credence
