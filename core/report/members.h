#pragma once

#include "core/base/json.h"
#include "core/report/report.h"

namespace credence {

// Each type's members are listed once, for every way of writing and reading it.
#define CREDENCE_MEMBER(member) visit(#member, it.member);
#define CREDENCE_MEMBERS(Type, ...)                                                      \
    template <typename Struct, typename Visit>                                           \
    void eachMember(std::type_identity<Type> /*type*/, Struct& it, const Visit& visit) { \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CREDENCE_MEMBER, __VA_ARGS__))          \
    }

CREDENCE_MEMBERS(Interval, low, high)
CREDENCE_MEMBERS(Pixels, width, rgb)
CREDENCE_MEMBERS(Column, name, values, labels, dated, texts, labelsInOrder)
CREDENCE_MEMBERS(Curve, x, y, stroke, thickness)
CREDENCE_MEMBERS(Band, x, low, high)
CREDENCE_MEMBERS(Region, x, y)
CREDENCE_MEMBERS(Points, x, y, glyph, firstRow, size, rows)
CREDENCE_MEMBERS(Bars, x, low, high, width)
CREDENCE_MEMBERS(Rule, x, stroke)
CREDENCE_MEMBERS(Label, x, y, text, alarm, centred, isCaution)
CREDENCE_MEMBERS(Field, x, y, columns, values, scale, diverging, tint)
CREDENCE_MEMBERS(Picture, x, y, pixels)
CREDENCE_MEMBERS(Mark, layer, legend, role, shape, part, firstDraw)
CREDENCE_MEMBERS(Tick, value, label)
CREDENCE_MEMBERS(Axis, label, range, logarithmic, wholeNumbers, ticks, dates, yearsPerUnit)
CREDENCE_MEMBERS(Link, parameter, travel, offset, gain, reciprocal, digits, whole)
CREDENCE_MEMBERS(Handle, name, reach, x, y, drawn, layer, across, up, context, isPen)
CREDENCE_MEMBERS(DataBinding, kind, rugHeight, nextRow)
CREDENCE_MEMBERS(Panel, name, title, description, readout, x, y, square, marks, handles, data, hasAxes, sharesAxes,
                 table, hiddenLayers, withheldLayers, zoomsWith, aspect, sheet, legend, gridColumns, isKey,
                 readoutIsCaution)
CREDENCE_MEMBERS(Metric, label, value, help, decimals, yearsPerUnit)
CREDENCE_MEMBERS(TrainingProgress, done, total)
CREDENCE_MEMBERS(Report, panels, metrics, notices, training, complete, readings)

}  // namespace credence
