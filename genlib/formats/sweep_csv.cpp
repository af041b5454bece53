#include "genlib/formats/sweep_csv.h"

#include "genlib/core/text.h"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace seedscope {
namespace {

/// A message holds users' file names. The cell begins with our own word, so it is no formula, and
/// nor is a part of it in a spreadsheet that splits at semicolons.
void appendError(std::string& table, std::string_view message) {
    table += "\"failed: ";
    for (const char letter : message) {
        if (table.back() == ';' && letter != ' ') {
            table += ' ';
        }
        const bool isControl = static_cast<unsigned char>(letter) < ' ';
        table.append(letter == '"' ? 2 : 1, isControl ? ' ' : letter);
    }
    table += '"';
}

} // namespace

std::string csvHeader(const Generator& generator) {
    return fmt::format("seed,{},error\n", fmt::join(namesOf(generator.metrics, &Metric::key), ","));
}

void appendCsvRow(std::string& table, const SweepRow& row, const Generator& generator) {
    std::array<char, 32> cell{};
    const auto append = [&](auto number) {
        table.append(cell.data(), fmt::format_to(cell.data(), FMT_COMPILE("{},"), number));
    };
    append(row.seed);
    if (row.metrics) {
        for (std::size_t i = 0; i < generator.metrics.size(); ++i) {
            const double value = (*row.metrics)[i];
            generator.metrics[i].whole ? append(static_cast<std::int64_t>(value)) : append(value);
        }
    } else {
        table.append(generator.metrics.size(), ',');
        appendError(table, row.metrics.error().message);
    }
    table += '\n';
}

} // namespace seedscope
