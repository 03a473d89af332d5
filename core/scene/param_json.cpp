#include "core/scene/param_json.h"

namespace credence {
namespace {

const char* kindName(ParamKind kind) {
    static const std::map<ParamKind, const char*> names{{ParamKind::Real, "number"},  {ParamKind::Integer, "integer"},
                                                        {ParamKind::Flag, "flag"},    {ParamKind::Choice, "choice"},
                                                        {ParamKind::Text, "text"},    {ParamKind::Expression, "text"},
                                                        {ParamKind::Formula, "text"}, {ParamKind::Typed, "text"},
                                                        {ParamKind::List, "list"},    {ParamKind::Trigger, "flag"}};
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
    if (spec.isNumber()) {
        json["range"] = {spec.limits.low, spec.limits.high};
        json["slider"] = {spec.slider.low, spec.slider.high};
    }
    if (!spec.options.empty()) {
        json["choices"] = namesOf(spec.options);
    }
    json["help"] = spec.help;
    return json;
}

}  // namespace credence
