import { render } from "preact";
import "uplot/dist/uPlot.min.css";
import { App } from "./app";
import "./style/base.css";
import "./style/parts.css";
import "./style/views.css";
import "./style/live.css";
import "./style/stats.css";

render(<App />, document.body);
