// The names that the page's scripts use in their type comments. Each is defined in the module named here.

type Advice = import("./wordle_tree/page/assets/advice.js").Advice;
type Answer = import("./wordle_tree/page/assets/advice.js").Answer;
type Game = import("./wordle_tree/page/assets/data.js").Game;
type Tree = import("./wordle_tree/page/assets/data.js").Tree;
type Weights = import("./wordle_tree/page/assets/data.js").Weights;
type Grade = import("./wordle_tree/page/assets/grades.js").Grade;
type Review = import("./wordle_tree/page/assets/grades.js").Review;
type Outlook = import("./wordle_tree/page/assets/position.js").Outlook;
type Position = import("./wordle_tree/page/assets/position.js").Position;
type Mode = import("./wordle_tree/page/assets/rules.js").Mode;
type Move = import("./wordle_tree/page/assets/rules.js").Move;
type Plan = import("./wordle_tree/page/assets/rules.js").Plan;
type Slip = import("./wordle_tree/page/assets/rules.js").Slip;
type Problem = import("./wordle_tree/page/assets/solver.js").Problem;
type Board = import("./wordle_tree/page/assets/state.js").Board;
type KeptGame = import("./wordle_tree/page/assets/state.js").KeptGame;
type State = import("./wordle_tree/page/assets/state.js").State;
type Settings = import("./wordle_tree/page/assets/strategy.js").Settings;
type Strategy = import("./wordle_tree/page/assets/strategy.js").Strategy;
type Search = import("./wordle_tree/page/assets/thinker.js").Search;
type Turn = import("./wordle_tree/page/assets/turn.js").Turn;
type Job = import("./wordle_tree/page/assets/worker.js").Job;
type Reply = import("./wordle_tree/page/assets/worker.js").Reply;
