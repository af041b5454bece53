// The summary in Markdown and in HTML. All that it holds may be anybody's text.
#include "genlib/core/text.h"
#include "genlib/formats/tiled/syntax.h"
#include "widgets/report/pictures.h"
#include "widgets/report/report.h"
#include "widgets/report/summary.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace seedscope {
namespace {

using report::Summary;
using report::Table;

QString printable(std::string_view text) {
    return QString::fromStdString(tiled::printable(text)).replace("\r\n", "\n").replace('\r', '\n');
}

/// On one line, with a backslash before whatever could start markup or a link.
std::string inMarkdown(std::string_view text) {
    static const QRegularExpression markup(
        R"(([\\`*\[\]<|~&#$@]|(?<![[:alnum:]])_|_(?![[:alnum:]])|:(?=//)|(?<=www)\.))",
        QRegularExpression::CaseInsensitiveOption);
    return printable(text).simplified().replace(markup, R"(\\1)").toStdString();
}

/// The fence is longer than any in the text, so nothing in it can get out.
std::string fenced(std::string_view text) {
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char letter : text) {
        run = letter == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return fmt::format("\n{0}text\n{1}\n{0}\n", std::string(longest + 1, '`'),
                       trimmed(printable(text).toStdString()));
}

std::string markdownRow(const std::vector<std::string>& cells) {
    std::string row = "|";
    for (const std::string& cell : cells) {
        row += fmt::format(" {} |", inMarkdown(cell));
    }
    return row + '\n';
}

std::string inHtml(std::string_view text) {
    return printable(text).toHtmlEscaped().toStdString();
}

std::string htmlRow(const std::vector<std::string>& cells, std::string_view tag) {
    std::string row = "<tr>";
    for (const std::string& cell : cells) {
        row += fmt::format("<{0}>{1}</{0}>", tag, inHtml(cell));
    }
    return row + "</tr>\n";
}

std::string htmlTable(const Table& table) {
    std::string rows = htmlRow(table.columns, "th");
    for (const std::vector<std::string>& row : table.rows) {
        rows += htmlRow(row, "td");
    }
    return fmt::format("<section{}>\n<h2>{}</h2>\n<table>\n{}</table>\n</section>\n",
                       table.leads ? " class=\"wide\"" : "", table.heading, rows);
}

std::string htmlFigure(const std::string& png, std::string_view caption) {
    return png.empty()
               ? ""
               : fmt::format("<figure><div><img alt=\"{0}\" src=\"data:image/png;base64,{1}\">"
                             "</div><figcaption>{0}</figcaption></figure>\n",
                             caption, QByteArray::fromStdString(png).toBase64().toStdString());
}

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --page: #f1f3f6; --card: #fff; --line: #dde2e9;
  --text: #1d222b; --muted: #5b6473; --accent: #1c66cc; }
@media (prefers-color-scheme: dark) { :root { --page: #1a1d24; --card: #1f232b; --line: #30353f;
  --text: #e3e6ec; --muted: #9aa2b1; --accent: #62a8ff; } }
body { max-width: 1040px; margin: 0 auto; padding: 40px 24px; background: var(--page);
  color: var(--text); font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 28px; font-weight: 600; line-height: 1.25; }
h2 { margin: 0 0 6px; font-size: 16px; font-weight: 600; }
header p { margin: 4px 0 20px; }
header p, dt, th, figcaption { color: var(--muted); font-weight: 400; }
main { display: flex; flex-wrap: wrap; gap: 16px; align-items: flex-start; }
main > * { flex: 1 1 100%; min-width: 0; margin: 0; box-sizing: border-box; overflow-x: auto;
  background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
section, blockquote, dl { padding: 16px 20px; }
section:not(.wide) { flex-basis: 400px; }
blockquote { border-left: 4px solid var(--accent); font-size: 17px; white-space: pre-wrap; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 6px 28px; }
dd { margin: 0; }
code { color: var(--accent); font: 14px/22px ui-monospace, monospace; user-select: all; }
figure div { background: #14161c; }
img { display: block; max-width: 100%; max-height: 760px; margin: auto; }
figcaption { padding: 8px 20px; font-size: 13px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 16px 5px 0; text-align: left; vertical-align: top; }
th { font-size: 13px; }
td { border-top: 1px solid var(--line); }
)";

} // namespace

std::string markdownReport(const Capture& capture) {
    const Summary summary = report::summaryOf(shareable(capture));
    std::string text = fmt::format("## {}\n", inMarkdown(summary.title));
    if (!trimmed(summary.note).empty()) {
        text += fenced(summary.note);
    }
    if (!summary.link.empty()) {
        text += fmt::format("\n`{}`\n", summary.link); // which has no backtick
    }
    text += '\n';
    for (const auto& [name, value] : summary.facts) {
        text += fmt::format("- **{}:** {}\n", name, inMarkdown(value));
    }
    text += fmt::format("- **Captured with:** {}\n", inMarkdown(summary.origin));
    for (const Table& table : summary.tables) {
        text += fmt::format("\n### {}\n\n{}{}", table.heading, markdownRow(table.columns),
                            markdownRow(std::vector<std::string>(table.columns.size(), "---")));
        for (const std::vector<std::string>& row : table.rows) {
            text += markdownRow(row);
        }
    }
    return text;
}

std::string htmlReport(const Capture& capture) {
    const Capture shared = shareable(capture);
    const Summary summary = report::summaryOf(shared);
    std::string body;
    if (!trimmed(summary.note).empty()) {
        body += fmt::format("<blockquote>{}</blockquote>\n", inHtml(trimmed(summary.note)));
    }
    std::string facts;
    for (const auto& [name, value] : summary.facts) {
        facts += fmt::format("<dt>{}</dt><dd>{}</dd>\n", name, inHtml(value));
    }
    if (!summary.link.empty()) {
        facts += fmt::format("<dt>Link</dt><dd><code>{}</code></dd>\n", inHtml(summary.link));
    }
    body += facts.empty() ? "" : fmt::format("<dl>\n{}</dl>\n", facts);
    const auto addTables = [&](bool leading) {
        for (const Table& table : summary.tables) {
            body += table.leads == leading ? htmlTable(table) : "";
        }
    };
    addTables(true);
    body += htmlFigure(shared.screenshot, "What was on screen");
    if (const QImage result = report::resultImage(shared); !result.isNull()) {
        body += htmlFigure(report::pngOf(result),
                           shared.seed->digest.empty() ? "How far it got" : "The whole result");
    }
    addTables(false);
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
<header><h1>{0}</h1><p>{2}</p></header>
<main>
{3}</main>
</html>
)",
                       inHtml(summary.title), style, inHtml(summary.origin), body);
}

} // namespace seedscope
