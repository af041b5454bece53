#include "app/studio/debug/transport_bar.h"

#include "widgets/chrome/controls.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

namespace seedscope {
namespace {

constexpr double speeds[] = {0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16};

QString speedText(double speed) {
    return QString::number(speed) + "×";
}

/// With or without the unit that the field shows.
std::optional<double> numberIn(QString text) {
    bool isNumber = false;
    const double number =
        text.remove(QRegularExpression("[sx×\\s]+$")).replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace

TransportBar::TransportBar(Transport& transport)
    : transport_(transport), time_(new QLineEdit), tick_(plainLabel({}, "small")),
      speed_(new QComboBox), layout_(row(this, 2)) {
    setRole(this, "bottomBar");
    // The keys go here when a field lets go of them.
    setFocusPolicy(Qt::ClickFocus);
    makeActions();
    makeFields();
    liveButton_ = toolButton(live_, Qt::ToolButtonTextOnly);
    setRole(liveButton_, "live");

    layout_->setContentsMargins(8, 5, 8, 2);
    for (QAction* action : {steps_.front(), play_, steps_.back(), loop_}) {
        layout_->addWidget(toolButton(action));
    }
    layout_->addSpacing(4);
    layout_->addWidget(speed_);
    layout_->addSpacing(4);
    layout_->addWidget(liveButton_);
    layout_->addSpacing(4);
    layout_->addWidget(time_);
    layout_->addWidget(tick_, 1);
    layout_->addWidget(jumpButtons(Stop::Finding, tr("Finding")));
    layout_->addWidget(jumpButtons(Stop::Hit, tr("Hit")));
    layout_->addWidget(jumpButtons(Stop::Mark, tr("Mark")));
    layout_->addSpacing(4);
    layout_->addWidget(divider());
    layout_->addSpacing(4);
}

void TransportBar::makeActions() {
    const auto action = [this](const ActionSpec& spec, const std::function<void()>& run) {
        return makeAction(this, spec, [this, run] {
            run();
            emit used();
        });
    };
    const auto skip = [this](double by) { transport_.seek(transport_.cursor() + by); };
    play_ = action({"time.play", tr("Play or Pause"), "play", {Qt::Key_Space}},
                   [this] { transport_.togglePlay(); });
    live_ = action({"time.live", tr("Back to Live, or to the End"), {}, {Qt::Key_End}}, [this] {
        transport_.goLive();
        emit wentLive();
    });
    live_->setIconText(tr("Live"));
    steps_ = {
        action({"time.stepBack", tr("Previous Tick"), "step-back", {Qt::Key_Left, Qt::Key_Comma}},
               [this] { emit stepAsked(-1); }),
        action({"time.step", tr("Next Tick"), "step-forward", {Qt::Key_Right, Qt::Key_Period}},
               [this] { emit stepAsked(1); })};
    loop_ = action({"time.loop", tr("Loop"), "loop", {Qt::Key_R}},
                   [this] { transport_.loop() ? transport_.setLoop({}) : emit loopAsked(); });
    loop_->setCheckable(true);
    const auto loopEdge = [this](bool start) {
        const double t = transport_.cursor();
        const TimeRange all = transport_.extent();
        const TimeRange old = transport_.loop().value_or(all);
        transport_.setLoop(start ? TimeRange{t, old.to > t ? old.to : all.to}
                                 : TimeRange{old.from < t ? old.from : all.from, t});
    };
    const ActionSpec jumps[] = {
        {"time.previousFinding", tr("Previous Finding"), "previous", {Qt::SHIFT | Qt::Key_N}},
        {"time.nextFinding", tr("Next Finding"), "next", {Qt::Key_N}},
        {"time.previousHit", tr("Previous Hit"), "previous", {Qt::SHIFT | Qt::Key_H}},
        {"time.nextHit", tr("Next Hit"), "next", {Qt::Key_H}},
        {"time.previousMark", tr("Previous Mark"), "previous", {Qt::SHIFT | Qt::Key_M}},
        {"time.nextMark", tr("Next Mark"), "next", {Qt::Key_M}}};
    for (int i = 0; i < std::ssize(jumps); ++i) {
        jumps_ << action(jumps[i], [this, i] { emit jumpAsked(Stop(i / 2), i % 2 == 0 ? -1 : 1); });
        jumps_.back()->setIconVisibleInMenu(false);
    }
    groups_ = {
        {play_,
         action({"time.slower", tr("Slower"), {}, {Qt::Key_BracketLeft}},
                [this] { changeSpeed(-1); }),
         action({"time.faster", tr("Faster"), {}, {Qt::Key_BracketRight}},
                [this] { changeSpeed(1); })},
        {steps_.front(), steps_.back(),
         action({"time.skipBack", tr("Back a Second"), {}, {Qt::SHIFT | Qt::Key_Left}},
                [skip] { skip(-1); }),
         action({"time.skip", tr("Forward a Second"), {}, {Qt::SHIFT | Qt::Key_Right}},
                [skip] { skip(1); }),
         action({"time.start", tr("To the Start"), {}, {Qt::Key_Home}},
                [this] { transport_.seek(transport_.extent().from); }),
         live_},
        jumps_,
        {loop_,
         action({"time.loopFrom", tr("Loop from Here"), {}, {Qt::Key_I}}, [=] { loopEdge(true); }),
         action({"time.loopTo", tr("Loop to Here"), {}, {Qt::Key_O}}, [=] { loopEdge(false); })}};
}

void TransportBar::makeFields() {
    time_->setObjectName("time.cursor");
    time_->setAccessibleName(tr("Time"));
    time_->setToolTip(tr("The server's time at the cursor. Type one to go there."));
    time_->setAlignment(Qt::AlignRight);
    setRole(time_, "clock");
    connect(time_, &QLineEdit::returnPressed, this, [this] {
        if (const auto t = numberIn(time_->text())) {
            transport_.seek(*t);
        }
        setFocus();
        emit used();
    });
    tick_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    tick_->setIndent(4);

    speed_->setObjectName("time.speed");
    speed_->setAccessibleName(tr("Speed"));
    speed_->setToolTip(tr("The speed of play. Choose one, or type any. ([ and ])"));
    speed_->setEditable(true);
    speed_->setCompleter(nullptr);
    speed_->setInsertPolicy(QComboBox::NoInsert);
    speed_->setFixedWidth(72);
    for (const double speed : speeds) {
        speed_->addItem(speedText(speed));
    }
    speed_->setCurrentText(speedText(1));
    const auto takeSpeed = [this] {
        transport_.setSpeed(numberIn(speed_->currentText()).value_or(transport_.speed()));
        setFocus();
        emit used();
    };
    connect(speed_, &QComboBox::activated, this, takeSpeed);
    connect(speed_->lineEdit(), &QLineEdit::returnPressed, this, takeSpeed);
}

QWidget* TransportBar::jumpButtons(Stop stop, const QString& title) {
    auto* group = new QWidget;
    QBoxLayout* buttons = row(group, 1);
    buttons->setContentsMargins(4, 0, 4, 0);
    QLabel* label = plainLabel(title, "advice");
    buttons->addWidget(label);
    for (const int side : {0, 1}) {
        QAction* action = jumps_[2 * static_cast<int>(stop) + side];
        QToolButton* button = toolButton(action);
        setRole(button, "tight");
        button->setIconSize({13, 13});
        button->setMinimumHeight(24);
        buttons->insertWidget(2 * side, button);
        connect(action, &QAction::enabledChanged, label, &QWidget::setEnabled);
    }
    return group;
}

void TransportBar::changeSpeed(int notches) {
    const double now = transport_.speed();
    const auto index = notches > 0 ? std::ranges::upper_bound(speeds, now) - speeds
                                   : std::ranges::lower_bound(speeds, now) - speeds - 1;
    if (index >= 0 && index < std::ssize(speeds)) {
        transport_.setSpeed(speeds[index]);
    }
}

void TransportBar::offer(Stop stop, bool any) {
    for (const int side : {0, 1}) {
        jumps_[2 * static_cast<int>(stop) + side]->setEnabled(any);
    }
}

void TransportBar::addTool(QWidget* tool) {
    layout_->addWidget(tool);
}

void TransportBar::showState(std::optional<std::int64_t> tick) {
    const bool paused = transport_.state() == Transport::State::Paused;
    if (std::exchange(shownPaused_, paused) != paused) {
        play_->setIcon(themedIcon(paused ? "play" : "pause"));
    }
    loop_->setChecked(transport_.loop().has_value());
    setRole(liveButton_, transport_.state() == Transport::State::Live ? "isLive" : "live");
    liveButton_->setVisible(transport_.grows());
    const auto show = [](QLineEdit* field, const QString& text) {
        if (!field->hasFocus() && field->text() != text) {
            field->setText(text);
        }
    };
    show(time_, timeText(transport_.cursor(), 3));
    show(speed_->lineEdit(), speedText(transport_.speed()));
    const auto digits = std::max<qsizetype>(timeText(transport_.extent().to, 3).size(), 8);
    time_->setFixedWidth(QFontMetrics(monospaceFont()).horizontalAdvance(QString(digits, '0')) +
                         22);
    tick_->setText(tick ? tr("tick %1").arg(*tick) : QString());
}

} // namespace seedscope
