#pragma once

#include "core/base/members.h"
#include "core/report/report.h"

namespace credence {

using MarkShape = decltype(Mark::shape);

CREDENCE_WORDS(Role,
               "data unseen truth prior likelihood posterior noise approximation guide ghost category1 category2 "
               "category3 category4 category5")
CREDENCE_WORDS(Part,
               "other mean bandForF bandForY draws truth data unseen newest priorBand priorDraws previousBand "
               "posteriorBand leastSquares mostProbable inducingPoints")
CREDENCE_WORDS(Stroke, "bold thin faint dashed dotted halo")
CREDENCE_WORDS(Glyph, "dot ring tick diamond triangle square cross")
CREDENCE_WORDS(Handle::Reach, "point line anywhere")
CREDENCE_WORDS(DataBinding::Kind, "none plane rug spray scribble sketch")
CREDENCE_WORDS(MarkShape, "curve band region points bars rule label field picture")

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
CREDENCE_MEMBERS(PanelLook, grid, frame, lineWidth, markerSize, hidesXTicks, hidesYTicks, colours, dashes)
CREDENCE_MEMBERS(Panel, name, title, description, readout, x, y, square, marks, handles, data, hasAxes, sharesAxes,
                 table, hiddenLayers, withheldLayers, zoomsWith, aspect, sheet, legend, gridColumns, isKey,
                 readoutIsCaution, isUnderMain, staysSmall, look)
CREDENCE_MEMBERS(Metric, label, value, help, decimals, yearsPerUnit)
CREDENCE_MEMBERS(TrainingProgress, done, total)
CREDENCE_MEMBERS(Report, panels, metrics, notices, training, complete, readings)

}  // namespace credence
