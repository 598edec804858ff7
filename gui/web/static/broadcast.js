// Shows the stream, and opens it again whenever it has ended. Televisions have old browsers, so this is ES5.
"use strict";

var EVERY_MS = 2000;
var picture = document.getElementById("picture");
var off = document.getElementById("off");
var viewer = "";

function watch() {
  viewer = Math.random().toString(36).slice(2);
  picture.src = "stream?viewer=" + viewer;
  picture.hidden = false;
  off.hidden = true;
}

function check() {
  var asking = new XMLHttpRequest();
  asking.open("GET", "watching?viewer=" + viewer);
  asking.timeout = 5 * EVERY_MS;
  asking.onloadend = function () {
    if (asking.status !== 200) {
      picture.hidden = true; // An old picture must not pass for a live one.
      off.hidden = false;
    } else if (picture.hidden || !JSON.parse(asking.responseText).watching) {
      watch();
    }
    setTimeout(check, EVERY_MS);
  };
  asking.send();
}

picture.onclick = function () {
  if (document.documentElement.requestFullscreen) document.documentElement.requestFullscreen();
};
watch();
setTimeout(check, EVERY_MS);
