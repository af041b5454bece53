#include "app/studio/debug/welcome.h"

#include "widgets/chrome/banner.h"
#include "widgets/chrome/controls.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace seedscope {
namespace {

constexpr auto smallestStream = R"({"type":"hello","v":1,"role":"client","name":"p1"}
{"type":"frame","t":12.345,"e":[{"id":"7","p":[1,2]}]})";

QPushButton* buttonFor(QAction* action) {
    auto* button = new QPushButton(action->text());
    button->setObjectName("welcome." + action->objectName());
    button->setMinimumWidth(116);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, button, [=] { button->setText(action->text()); });
    return button;
}

} // namespace

Welcome::Welcome(const QList<QAction*>& actions)
    : banner_(new Banner), title_(plainLabel({}, "title")), advice_(plainLabel({}, "muted")) {
    QBoxLayout* buttons = row(nullptr, 8);
    buttons->addStretch();
    for (QAction* action : actions) {
        QPushButton* button = buttonFor(action);
        setRole(button, action == actions.front() ? "primary" : "");
        buttons->addWidget(button);
    }
    buttons->addStretch();

    QLabel* sample = plainLabel(smallestStream, "card");
    sample->setFont(monospaceFont());
    sample->setMargin(12);
    sample->setTextInteractionFlags(Qt::TextSelectableByMouse);
    advice_->setAlignment(Qt::AlignCenter);

    QBoxLayout* layout = column(this, 10);
    layout->setContentsMargins(12, 12, 12, 12);
    layout->addWidget(banner_);
    layout->addStretch(4);
    layout->addWidget(title_, 0, Qt::AlignCenter);
    layout->addWidget(advice_, 0, Qt::AlignCenter);
    layout->addSpacing(10);
    layout->addLayout(buttons);
    layout->addSpacing(36);
    layout->addWidget(
        plainLabel(tr("Any game can report. Two lines over TCP are enough:"), "muted"), 0,
        Qt::AlignCenter);
    layout->addWidget(sample, 0, Qt::AlignCenter);
    layout->addStretch(5);
    setStage(Stage::Idle);
}

void Welcome::setStage(Stage stage) {
    const std::pair<QString, QString> words[] = {
        {tr("See where a server and its clients disagree"),
         tr("The demo runs a small game with bots on good and bad links. For your own game,\n"
            "attach to its probe, listen and let it dial in, or drop a recording here.")},
        {tr("Waiting for a first frame"),
         tr("Start your game with its probe on.\n"
            "The list on the right shows how each connection is doing.")},
        {tr("Opening…"), tr("Streams are read whole, so long ones take a moment.\n"
                            "A .seedcap opens at once.")},
        {tr("No frame in these files"),
         tr("There is nothing to draw until a peer sends a frame.\n"
            "The list on the right shows the lines that were skipped.")}};
    const auto& [title, advice] = words[static_cast<int>(stage)];
    title_->setText(title);
    advice_->setText(advice);
}

void Welcome::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), theme().canvas);
}

} // namespace seedscope
