import { render } from "preact";

import { App } from "./App";
import { engineAddress } from "./engine/engine";
import { keepForOffline } from "./offline";
import "./styles/base.css";
import "./styles/board.css";
import "./styles/controls.css";
import "./styles/play.css";
import "./styles/views.css";

render(<App />, document.body);
keepForOffline(engineAddress).catch((error: unknown) => {
  console.warn("The page will need the network to open again.", error);
});
