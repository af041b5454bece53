#include "app/cli/progress.h"

#include <fmt/core.h>

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace seedscope::cli {
namespace {

constexpr std::chrono::milliseconds drawingInterval{150};
constexpr int narrowestBar = 8;
constexpr int widestBar = 30;

std::string timeLeft(double seconds) {
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    constexpr double day = 24 * hour;
    if (!(seconds < 365 * day)) {
        return "over a year";
    }
    return seconds < 2 * minute ? fmt::format("{:.0f} s", std::ceil(seconds))
           : seconds < 2 * hour ? fmt::format("{:.0f} min", seconds / minute)
           : seconds < 2 * day  ? fmt::format("{:.0f} h", seconds / hour)
                                : fmt::format("{:.0f} days", seconds / day);
}

int terminalColumns() {
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

ProgressBar::ProgressBar(double total, std::string unit, std::function<std::string()> remark)
    : total_(total), unit_(std::move(unit)), remark_(std::move(remark)),
      onTerminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(double done) {
    if (!onTerminal_ || done <= 0 || Clock::now() - lastDrawing_ < drawingInterval) {
        return;
    }
    lastDrawing_ = Clock::now();
    const double rate = done / std::chrono::duration<double>(lastDrawing_ - start_).count();
    const double share = std::min(done / total_, 1.0);
    const std::string remark = remark_ ? remark_() : "";
    std::string line =
        fmt::format("{:3.0f}%  {:.0f} {}, {:.{}f}/s, {} left{}{}", std::floor(100 * share), done,
                    unit_, rate, rate < 10 ? 1 : 0, timeLeft(std::max(total_ - done, 0.0) / rate),
                    remark.empty() ? "" : ", ", remark);
    // A line that wraps could not be drawn over. The bar's width does not follow the text's.
    constexpr int textColumns = 62;
    const int columns = terminalColumns() - 1;
    const int width = std::min(columns - textColumns, widestBar);
    if (total_ == 0) {
        line = fmt::format("{:.0f} {}{}{}", done, unit_, remark.empty() ? "" : ", ", remark);
    } else if (width >= narrowestBar) {
        line = fmt::format("[{:-<{}}] {}", std::string(static_cast<int>(share * width), '#'), width,
                           line);
    }
    // A terminal that has gone must not end the work, as fmt::print would by throwing.
    std::fprintf(stderr, "\r%.*s\x1b[K", columns, line.c_str());
    drawn_ = true;
}

void ProgressBar::clear() {
    if (drawn_) {
        std::fputs("\r\x1b[K", stderr);
        drawn_ = false;
    }
}

} // namespace seedscope::cli
