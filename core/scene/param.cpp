#include "core/scene/param.h"

namespace credence {

ParamSpec declared(ParamNames names, ParamKind kind, Value initial, ParamRules rules) {
    constexpr Interval positive{1e-100, largestValue};
    ParamSpec spec{std::move(names)};
    spec.kind = kind == ParamKind::Text && !rules.options.empty() ? ParamKind::Choice : kind;
    spec.initial = std::move(initial);
    spec.slider = rules.slider;
    spec.logarithmic = rules.scale == Scale::Log;
    const Interval ofReal = spec.logarithmic ? positive : spec.limits;
    const Interval usualLimits = kind == ParamKind::Integer ? rules.slider : ofReal;
    spec.limits = rules.limits.span() > 0 ? rules.limits : usualLimits;
    spec.options = std::move(rules.options);
    spec.group = rules.group;
    const Effect onFit = spec.kind == ParamKind::Choice ? Effect::Structure : Effect::Fit;
    spec.effect = rules.effect.value_or(spec.group == group::show ? Effect::View : onFit);
    spec.hasControl = rules.hasControl && kind != ParamKind::List;
    spec.followsData = rules.followsData;
    spec.setsUnits = rules.setsUnits;
    spec.followsMaximum = rules.followsMaximum;
    spec.learnable = rules.learnable;
    return spec;
}

}  // namespace credence
