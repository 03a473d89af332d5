#pragma once

#include <cstddef>
#include <cstdint>

// What the page's script supplies, in src/core.ts. None of these may send a command before it returns. A colour is
// 0xRRGGBB with an alpha, and places are in a panel's pixels.
extern "C" {

void hostReply(const char* json, std::size_t jsonSize, const char* bytes, std::size_t size);
/// Writes the text folded to that level of credence::Folding, and gives its size.
std::size_t hostFold(const char* text, std::size_t size, int folding, char* folded, std::size_t room);

/// Gives the size of the typesetter's answer, and writes it if it fits. The size is 0 if the page has no typesetter.
std::size_t hostTypeset(const char* request, std::size_t size, char* answer, std::size_t room);

/// Gives the size of one XML part of a workbook, and writes it if it fits. Its first byte is 0, or else a
/// credence::WorkbookFault plus 1. Records follow, each ended by the byte 0, with fields separated by the byte 1:
/// "start", an element's name and its attributes' names and values; or "end", its name and its text.
std::size_t hostWorkbookPart(const char* archive, std::size_t archiveSize, const char* name, std::size_t nameSize,
                             char* records, std::size_t room);

/// The view has changed; a job waits to be taken; the worker is to take steps at another pace, or one more.
void hostChanged();
void hostJobWaits();
void hostPacing(double pace, bool paused);
void hostGrantStep();
/// Keeps a text for as long as the tab lasts, or else for later visits too. An empty one is forgotten.
void hostStore(bool forTab, const char* key, std::size_t keySize, const char* text, std::size_t size);
/// Gives the size of that text, and writes it if it fits.
std::size_t hostStored(bool forTab, const char* key, std::size_t keySize, char* text, std::size_t room);
/// In a worker, while it learns.
void hostProgress(double share);

double hostTextWidth(const char* text, std::size_t size, double pixelSize, bool bold);
/// Adds a line, as pairs of x and y, to what the next stroke or fill paints.
void hostLine(const double* points, std::size_t count);
void hostStroke(std::uint32_t rgb, double alpha, double width, const double* dashes, std::size_t count);
void hostFill(std::uint32_t rgb, double alpha);
void hostDisc(double x, double y, double radius, std::uint32_t rgb, double alpha);
/// From its start, on the middle of its line.
void hostText(const char* text, std::size_t size, double x, double y, double pixelSize, bool bold, bool upwards,
              std::uint32_t rgb);
/// Both rectangles are left, top, width and height.
void hostImage(const std::uint8_t* rgba, int width, int height, const double* part, const double* area, bool smooth);
}
