-- Written by pg_dump --inserts while its server ran. database.json has the tokens of its matches.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.turnlog_commits (
    match text NOT NULL,
    version integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.turnlog_connections (
    match text NOT NULL,
    server text NOT NULL,
    seats integer[] NOT NULL
);
CREATE TABLE public.turnlog_matches (
    id text NOT NULL,
    number bigint NOT NULL,
    version integer NOT NULL,
    game text NOT NULL,
    token_hashes text[] NOT NULL,
    owner text,
    is_open boolean NOT NULL,
    is_over boolean NOT NULL,
    has_running_clock boolean NOT NULL,
    changed_at bigint NOT NULL,
    wake_at bigint
);
ALTER TABLE public.turnlog_matches ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.turnlog_matches_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.turnlog_schema (
    version integer NOT NULL
);
CREATE TABLE public.turnlog_servers (
    id text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE public.turnlog_uptime (
    ms double precision NOT NULL,
    ticked_at timestamp with time zone NOT NULL
);
INSERT INTO public.turnlog_commits VALUES ('3666c4f8f6c52454', 1, '{"version":1,"at":1798706858885,"settings":{"game":"goofspiel","timeLimit":{"turnMs":1,"bankMs":1209600000},"names":["Ana","Bo"],"tokens":{"526d8b5e5219c18c3cfcd27219e8a4a6e72aaaf18dcae953a28db858244681fc":0,"71e67d580fd15b1df7e62518798ddb2e7558f957b70065cb83a7f5bd8c63ea5b":"spectator"},"seating":{"creator":"9d38fd5dcdb3f3204311e958ff07fb8b4402e137cd6658ef2e541818292cf753","occupants":[{"kind":"me","name":"Ana"},{"kind":"friend","name":"Bo"}],"invitations":[{"seat":1,"salt":"4ad63f137a0d1281eb1f519f955b8f125872d49bb1339f05","codes":["7e7e9ed301db66f1ff92a54f5b8be81040b5efe3dee31250502a56b5fb1c421f"]}]}},"change":{"lines":["{\"turnlog\":1,\"game\":\"goofspiel\",\"rulesVersion\":1,\"seed\":\"63561173af9d42e297dea5c2d4c997c3\",\"random\":\"xor4096\",\"setup\":{\"cards\":13,\"players\":2},\"names\":[\"Ana\",\"Bo\"],\"state\":{\"prize\":2,\"prizes\":[1,3,4,5,6,7,8,9,10,11,12,13],\"hands\":[[1,2,3,4,5,6,7,8,9,10,11,12,13],[1,2,3,4,5,6,7,8,9,10,11,12,13]],\"bids\":[null,null],\"scores\":[0,0]},\"draws\":1}\n"],"patch":[{"op":"replace","path":"","value":{"prize":2,"prizes":[1,3,4,5,6,7,8,9,10,11,12,13],"hands":[[1,2,3,4,5,6,7,8,9,10,11,12,13],[1,2,3,4,5,6,7,8,9,10,11,12,13]],"bids":[null,null],"scores":[0,0]}}],"revisions":[],"status":{"step":0,"active":[0,1],"due":[0,1],"isBotDue":false}},"timing":{"now":69,"arrived":[0]}}');
INSERT INTO public.turnlog_commits VALUES ('3666c4f8f6c52454', 2, '{"version":2,"at":1798706858905,"settings":{"game":"goofspiel","timeLimit":{"turnMs":1,"bankMs":1209600000},"names":["Ana","Bo"],"tokens":{"526d8b5e5219c18c3cfcd27219e8a4a6e72aaaf18dcae953a28db858244681fc":0,"71e67d580fd15b1df7e62518798ddb2e7558f957b70065cb83a7f5bd8c63ea5b":"spectator","a388ec37ba5b28515fb029b38b85a4e679bcfef3b07db8cafa2dafad63daa4ac":1,"4dad421843fb30fb758dda645b5cd146d5127b55e97a686fa50645fb60693a0c":"spectator"},"seating":{"creator":"9d38fd5dcdb3f3204311e958ff07fb8b4402e137cd6658ef2e541818292cf753","occupants":[{"kind":"me","name":"Ana"},{"kind":"friend","name":"Bo"}],"invitations":[{"seat":1,"salt":"4ad63f137a0d1281eb1f519f955b8f125872d49bb1339f05","codes":["7e7e9ed301db66f1ff92a54f5b8be81040b5efe3dee31250502a56b5fb1c421f"],"takenBy":"75821e99dc75b50701c54c149caeae757ad6de68654fb33650ddac75a87eb6c2"}]}},"timing":{"now":90,"arrived":[1]}}');
INSERT INTO public.turnlog_commits VALUES ('3666c4f8f6c52454', 3, '{"version":3,"at":1798706858925,"change":{"lines":["{\"step\":1,\"player\":0,\"command\":{\"type\":\"bid\",\"card\":1},\"events\":[{\"type\":\"bidSealed\",\"player\":0,\"card\":1}]}\n"],"patch":[{"op":"replace","path":"/bids/0","value":1}],"revisions":[{"type":"step"}],"acted":0,"status":{"step":1,"active":[1],"due":[1],"isBotDue":false}},"receipts":[{"player":0,"requestId":"bid 1","revision":1,"step":1}],"timing":{"now":110}}');
INSERT INTO public.turnlog_commits VALUES ('3666c4f8f6c52454', 4, '{"version":4,"at":1798706860143,"change":{"lines":["{\"step\":2,\"player\":1,\"command\":{\"type\":\"bid\",\"card\":2},\"events\":[{\"type\":\"bidSealed\",\"player\":1,\"card\":2},{\"type\":\"bidsOpened\",\"bids\":[1,2]},{\"type\":\"prizeWon\",\"player\":1,\"score\":2},{\"type\":\"prizeTurnedUp\",\"prize\":4}],\"draws\":2}\n"],"patch":[{"op":"replace","path":"/scores/1","value":2},{"op":"replace","path":"/bids/0","value":null},{"op":"replace","path":"/hands/1/1","value":3},{"op":"replace","path":"/hands/1/2","value":4},{"op":"replace","path":"/hands/1/3","value":5},{"op":"replace","path":"/hands/1/4","value":6},{"op":"replace","path":"/hands/1/5","value":7},{"op":"replace","path":"/hands/1/6","value":8},{"op":"replace","path":"/hands/1/7","value":9},{"op":"replace","path":"/hands/1/8","value":10},{"op":"replace","path":"/hands/1/9","value":11},{"op":"replace","path":"/hands/1/10","value":12},{"op":"replace","path":"/hands/1/11","value":13},{"op":"remove","path":"/hands/1/12"},{"op":"replace","path":"/hands/0/0","value":2},{"op":"replace","path":"/hands/0/1","value":3},{"op":"replace","path":"/hands/0/2","value":4},{"op":"replace","path":"/hands/0/3","value":5},{"op":"replace","path":"/hands/0/4","value":6},{"op":"replace","path":"/hands/0/5","value":7},{"op":"replace","path":"/hands/0/6","value":8},{"op":"replace","path":"/hands/0/7","value":9},{"op":"replace","path":"/hands/0/8","value":10},{"op":"replace","path":"/hands/0/9","value":11},{"op":"replace","path":"/hands/0/10","value":12},{"op":"replace","path":"/hands/0/11","value":13},{"op":"remove","path":"/hands/0/12"},{"op":"replace","path":"/prizes/2","value":5},{"op":"replace","path":"/prizes/3","value":6},{"op":"replace","path":"/prizes/4","value":7},{"op":"replace","path":"/prizes/5","value":8},{"op":"replace","path":"/prizes/6","value":9},{"op":"replace","path":"/prizes/7","value":10},{"op":"replace","path":"/prizes/8","value":11},{"op":"replace","path":"/prizes/9","value":12},{"op":"replace","path":"/prizes/10","value":13},{"op":"remove","path":"/prizes/11"},{"op":"replace","path":"/prize","value":4}],"revisions":[{"type":"step"}],"acted":1,"status":{"step":2,"active":[0,1],"due":[0,1],"isBotDue":false}},"receipts":[{"player":1,"requestId":"bid 2","revision":2,"step":2}],"timing":{"now":1327}}');
INSERT INTO public.turnlog_commits VALUES ('3666c4f8f6c52454', 5, '{"version":5,"at":1798706860165,"change":{"lines":["{\"step\":3,\"player\":0,\"command\":{\"type\":\"bid\",\"card\":3},\"events\":[{\"type\":\"bidSealed\",\"player\":0,\"card\":3}]}\n"],"patch":[{"op":"replace","path":"/bids/0","value":3}],"revisions":[{"type":"step"}],"acted":0,"status":{"step":3,"active":[1],"due":[1],"isBotDue":false}},"receipts":[{"player":0,"requestId":"bid 3","revision":3,"step":3}],"timing":{"now":1350}}');
INSERT INTO public.turnlog_commits VALUES ('0e8d62bd7955f93c', 1, '{"version":1,"at":1798706860188,"settings":{"game":"kuhn-poker","names":["Ana","Bo"],"tokens":{"6d8c5bb7a829d96c03f23ae3187b5dcfb9e3025733757c3fb08e2430dd28b71b":0,"cde353081964c085cc88a7d8e5a8fd3c849234245068e6c1bcaf0fee80552459":"spectator"},"seating":{"creator":"9d38fd5dcdb3f3204311e958ff07fb8b4402e137cd6658ef2e541818292cf753","occupants":[{"kind":"me","name":"Ana"},{"kind":"friend","name":"Bo"}],"invitations":[{"seat":1,"salt":"239ef46a5e7471300ffa8689a20059ba992b97ddf71e3ce3","codes":["fe9a592116bffd6e8fc0a598099f544e41c63a0e418ecc5c8a9639b2ee16b903"]}]}},"change":{"lines":["{\"turnlog\":1,\"game\":\"kuhn-poker\",\"rulesVersion\":1,\"seed\":\"52970c10b11ae525d3efad9a916c717c\",\"random\":\"xor4096\",\"setup\":{},\"names\":[\"Ana\",\"Bo\"],\"state\":{\"cards\":[\"Q\",\"J\"],\"stakes\":[1,1],\"turn\":0,\"shown\":false,\"winner\":null},\"draws\":2}\n"],"patch":[{"op":"replace","path":"","value":{"cards":["Q","J"],"stakes":[1,1],"turn":0,"shown":false,"winner":null}}],"revisions":[],"status":{"step":0,"active":[0],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('0e8d62bd7955f93c', 2, '{"version":2,"at":1798706860209,"settings":{"game":"kuhn-poker","names":["Ana","Bo"],"tokens":{"6d8c5bb7a829d96c03f23ae3187b5dcfb9e3025733757c3fb08e2430dd28b71b":0,"cde353081964c085cc88a7d8e5a8fd3c849234245068e6c1bcaf0fee80552459":"spectator","f27dceba84bdc95f11b101d1f8d891676a7f20e599a0df5a9b7dba59b076cb7b":1,"cfa5d64df2bbe51ac5101772e39f28e89eb9e14e4d8b7119b0f68968c9cb7111":"spectator"},"seating":{"creator":"9d38fd5dcdb3f3204311e958ff07fb8b4402e137cd6658ef2e541818292cf753","occupants":[{"kind":"me","name":"Ana"},{"kind":"friend","name":"Bo"}],"invitations":[{"seat":1,"salt":"239ef46a5e7471300ffa8689a20059ba992b97ddf71e3ce3","codes":["fe9a592116bffd6e8fc0a598099f544e41c63a0e418ecc5c8a9639b2ee16b903"],"takenBy":"75821e99dc75b50701c54c149caeae757ad6de68654fb33650ddac75a87eb6c2"}]}}}');
INSERT INTO public.turnlog_commits VALUES ('0e8d62bd7955f93c', 3, '{"version":3,"at":1798706860220,"change":{"lines":["{\"step\":1,\"player\":0,\"command\":{\"type\":\"bet\"},\"events\":[{\"type\":\"betPlaced\",\"player\":0,\"stake\":2}]}\n"],"patch":[{"op":"replace","path":"/stakes/0","value":2},{"op":"replace","path":"/turn","value":1}],"revisions":[{"type":"step"}],"acted":0,"status":{"step":1,"active":[1],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('0e8d62bd7955f93c', 4, '{"version":4,"at":1798706860227,"change":{"lines":["{\"step\":2,\"player\":1,\"command\":{\"type\":\"bet\"},\"events\":[{\"type\":\"betPlaced\",\"player\":1,\"stake\":2},{\"type\":\"cardsShown\",\"cards\":[\"Q\",\"J\"]},{\"type\":\"potWon\",\"player\":0}]}\n","{\"end\":\"finished\",\"steps\":2,\"outcome\":{\"winners\":[0],\"scores\":[2,-2]},\"hash\":\"823c9d2a3d583e38\"}\n"],"patch":[{"op":"replace","path":"/stakes/1","value":2},{"op":"replace","path":"/turn","value":0},{"op":"replace","path":"/shown","value":true},{"op":"replace","path":"/winner","value":0}],"revisions":[{"type":"step"}],"acted":1,"status":{"step":2,"active":[],"ending":{"end":"finished","outcome":{"winners":[0],"scores":[2,-2]}},"teams":[[0],[1]]}}}');
INSERT INTO public.turnlog_commits VALUES ('1a7299fb070db523', 1, '{"version":1,"at":1798706860258,"settings":{"game":"kuhn-poker","names":["Ana","Bo"],"tokens":{"57148c082adc33bc2cdc9d7b6ef0c7e2e3acd037c5edc3112a62ddb00412c6b1":0,"a65b020fabb7fb8eea808de99c17e9a75bbdb94e4a7008c43403aa447e40097f":"spectator"},"seating":{"creator":"9d38fd5dcdb3f3204311e958ff07fb8b4402e137cd6658ef2e541818292cf753","occupants":[{"kind":"me","name":"Ana"},{"kind":"friend","name":"Bo"}],"invitations":[{"seat":1,"salt":"5327c2d93a090bd5b1b9f22e48b1a85857bf99bb7fb7dfde","codes":["e53ba16554f1ef4a6fbd6b31c9092bf4a312209be6b4bf4621c95894ce6d7594"]}]}},"change":{"lines":["{\"turnlog\":1,\"game\":\"kuhn-poker\",\"rulesVersion\":1,\"seed\":\"c9f065632286b3ef9fcc2e9128b9cb4a\",\"random\":\"xor4096\",\"setup\":{},\"names\":[\"Ana\",\"Bo\"],\"state\":{\"cards\":[\"J\",\"Q\"],\"stakes\":[1,1],\"turn\":0,\"shown\":false,\"winner\":null},\"draws\":2}\n"],"patch":[{"op":"replace","path":"","value":{"cards":["J","Q"],"stakes":[1,1],"turn":0,"shown":false,"winner":null}}],"revisions":[],"status":{"step":0,"active":[0],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('b71e1d150e1b7de2', 1, '{"version":1,"at":1798706860278,"settings":{"game":"tic-tac-toe","bots":[null,"random"],"names":["X","random"],"tokens":{"4600cc1d6e72251bce78914617e18997fce78f81c0ecad7e439d7fcaa33da579":"host","0b13e6bf3985c8cf71dad6d15bf6191a62c931bd11685dc23e88d5aa3ccd8f82":0,"9ade854f6ee656728a50e83d60e8180df68c38b7170b1a60c4e06263b0965fcb":1,"55257c7350840dc6467250ae2c8e49a1fafced0b1c1d305ba5ca9dd4d742e25c":"spectator"}},"change":{"lines":["{\"turnlog\":1,\"game\":\"tic-tac-toe\",\"rulesVersion\":1,\"seed\":\"1\",\"random\":\"xor4096\",\"setup\":{},\"names\":[\"X\",\"random\"],\"state\":{\"cells\":[null,null,null,null,null,null,null,null,null],\"turn\":0},\"draws\":0}\n"],"patch":[{"op":"replace","path":"","value":{"cells":[null,null,null,null,null,null,null,null,null],"turn":0}}],"revisions":[],"status":{"step":0,"active":[0],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('b71e1d150e1b7de2', 2, '{"version":2,"at":1798706860294,"change":{"lines":["{\"step\":1,\"player\":0,\"command\":{\"type\":\"mark\",\"cell\":4},\"events\":[{\"type\":\"marked\",\"player\":0,\"cell\":4}]}\n"],"patch":[{"op":"replace","path":"/cells/4","value":0},{"op":"replace","path":"/turn","value":1}],"revisions":[{"type":"step"}],"acted":0,"status":{"step":1,"active":[1],"isBotDue":true}}}');
INSERT INTO public.turnlog_commits VALUES ('b71e1d150e1b7de2', 3, '{"version":3,"at":1798706860314,"change":{"lines":["{\"step\":2,\"player\":1,\"command\":{\"type\":\"mark\",\"cell\":6},\"events\":[{\"type\":\"marked\",\"player\":1,\"cell\":6}]}\n"],"patch":[{"op":"replace","path":"/cells/6","value":1},{"op":"replace","path":"/turn","value":0}],"revisions":[{"type":"step"}],"acted":1,"status":{"step":2,"active":[0],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('b71e1d150e1b7de2', 4, '{"version":4,"at":1798706860320,"change":{"keep":2,"lines":[],"patch":[{"op":"replace","path":"/cells/6","value":null},{"op":"replace","path":"/turn","value":1}],"revisions":[{"type":"undo"}],"status":{"step":1,"active":[1],"isBotDue":true}}}');
INSERT INTO public.turnlog_commits VALUES ('b71e1d150e1b7de2', 5, '{"version":5,"at":1798706860337,"change":{"lines":["{\"step\":2,\"player\":1,\"command\":{\"type\":\"mark\",\"cell\":6},\"events\":[{\"type\":\"marked\",\"player\":1,\"cell\":6}]}\n"],"patch":[{"op":"replace","path":"/cells/6","value":1},{"op":"replace","path":"/turn","value":0}],"revisions":[{"type":"step"}],"acted":1,"status":{"step":2,"active":[0],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('4b7924807d7e7ae0', 1, '{"version":1,"at":1798706860348,"settings":{"game":"kuhn-poker","names":["First","Second"],"tokens":{"af2731009267aa4d521827af7dcbc320075d838274b3bd643bc2a60540955822":"host","8311b3f8dbf56a6acb8ba7b319cbdcef715e81ef3318ef1b79f18b59249600ce":0,"cc2a6a3d9f8c6223d4f1d16a45bdd9e4b72b7985b3438b944c99d448c266dffb":1,"11f97924b17cf5f72849ba60b3990f261df6886f9a19fec044b5f2067ff62a34":"spectator"}},"change":{"lines":["{\"turnlog\":1,\"game\":\"kuhn-poker\",\"rulesVersion\":1,\"seed\":\"1\",\"random\":\"xor4096\",\"setup\":{},\"names\":[\"First\",\"Second\"],\"state\":{\"cards\":[\"J\",\"K\"],\"stakes\":[1,1],\"turn\":0,\"shown\":false,\"winner\":null},\"draws\":2}\n"],"patch":[{"op":"replace","path":"","value":{"cards":["J","K"],"stakes":[1,1],"turn":0,"shown":false,"winner":null}}],"revisions":[],"status":{"step":0,"active":[0],"isBotDue":false}}}');
INSERT INTO public.turnlog_commits VALUES ('4b7924807d7e7ae0', 2, '{"version":2,"at":1798706860359,"change":{"lines":["{\"end\":\"stopped\",\"steps\":0,\"hash\":\"2e81397fc09ff953\"}\n"],"patch":[],"revisions":[],"status":{"step":0,"active":[0],"isBotDue":false}},"isClosed":true}');
INSERT INTO public.turnlog_matches OVERRIDING SYSTEM VALUE VALUES ('3666c4f8f6c52454', 1, 5, 'goofspiel', '{526d8b5e5219c18c3cfcd27219e8a4a6e72aaaf18dcae953a28db858244681fc,71e67d580fd15b1df7e62518798ddb2e7558f957b70065cb83a7f5bd8c63ea5b,a388ec37ba5b28515fb029b38b85a4e679bcfef3b07db8cafa2dafad63daa4ac,4dad421843fb30fb758dda645b5cd146d5127b55e97a686fa50645fb60693a0c}', NULL, true, false, true, 1798706860165, 1209600112);
INSERT INTO public.turnlog_matches OVERRIDING SYSTEM VALUE VALUES ('0e8d62bd7955f93c', 2, 4, 'kuhn-poker', '{6d8c5bb7a829d96c03f23ae3187b5dcfb9e3025733757c3fb08e2430dd28b71b,cde353081964c085cc88a7d8e5a8fd3c849234245068e6c1bcaf0fee80552459,f27dceba84bdc95f11b101d1f8d891676a7f20e599a0df5a9b7dba59b076cb7b,cfa5d64df2bbe51ac5101772e39f28e89eb9e14e4d8b7119b0f68968c9cb7111}', NULL, true, true, false, 1798706860227, NULL);
INSERT INTO public.turnlog_matches OVERRIDING SYSTEM VALUE VALUES ('1a7299fb070db523', 3, 1, 'kuhn-poker', '{57148c082adc33bc2cdc9d7b6ef0c7e2e3acd037c5edc3112a62ddb00412c6b1,a65b020fabb7fb8eea808de99c17e9a75bbdb94e4a7008c43403aa447e40097f}', NULL, true, false, false, 1798706860258, NULL);
INSERT INTO public.turnlog_matches OVERRIDING SYSTEM VALUE VALUES ('b71e1d150e1b7de2', 4, 5, 'tic-tac-toe', '{4600cc1d6e72251bce78914617e18997fce78f81c0ecad7e439d7fcaa33da579,0b13e6bf3985c8cf71dad6d15bf6191a62c931bd11685dc23e88d5aa3ccd8f82,9ade854f6ee656728a50e83d60e8180df68c38b7170b1a60c4e06263b0965fcb,55257c7350840dc6467250ae2c8e49a1fafced0b1c1d305ba5ca9dd4d742e25c}', NULL, true, false, false, 1798706860337, NULL);
INSERT INTO public.turnlog_matches OVERRIDING SYSTEM VALUE VALUES ('4b7924807d7e7ae0', 5, 2, 'kuhn-poker', '{af2731009267aa4d521827af7dcbc320075d838274b3bd643bc2a60540955822,8311b3f8dbf56a6acb8ba7b319cbdcef715e81ef3318ef1b79f18b59249600ce,cc2a6a3d9f8c6223d4f1d16a45bdd9e4b72b7985b3438b944c99d448c266dffb,11f97924b17cf5f72849ba60b3990f261df6886f9a19fec044b5f2067ff62a34}', NULL, false, false, false, 1798706860348, NULL);
INSERT INTO public.turnlog_schema VALUES (1);
INSERT INTO public.turnlog_servers VALUES ('31c840da-58aa-4899-84c5-f99dd7f2e077', '2026-12-31 08:47:40.886127+00');
INSERT INTO public.turnlog_uptime VALUES (2072.52, '2026-12-31 08:47:40.886962+00');
SELECT pg_catalog.setval('public.turnlog_matches_number_seq', 5, true);
ALTER TABLE ONLY public.turnlog_commits
    ADD CONSTRAINT turnlog_commits_pkey PRIMARY KEY (match, version);
ALTER TABLE ONLY public.turnlog_connections
    ADD CONSTRAINT turnlog_connections_pkey PRIMARY KEY (match, server);
ALTER TABLE ONLY public.turnlog_matches
    ADD CONSTRAINT turnlog_matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.turnlog_schema
    ADD CONSTRAINT turnlog_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.turnlog_servers
    ADD CONSTRAINT turnlog_servers_pkey PRIMARY KEY (id);
CREATE INDEX turnlog_matches_owner_idx ON public.turnlog_matches USING btree (owner) WHERE (is_open AND (NOT is_over));
CREATE INDEX turnlog_matches_token_hashes_idx ON public.turnlog_matches USING gin (token_hashes) WHERE is_open;
CREATE INDEX turnlog_matches_wake_at_idx ON public.turnlog_matches USING btree (wake_at) WHERE (wake_at IS NOT NULL);
ALTER TABLE ONLY public.turnlog_commits
    ADD CONSTRAINT turnlog_commits_match_fkey FOREIGN KEY (match) REFERENCES public.turnlog_matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.turnlog_connections
    ADD CONSTRAINT turnlog_connections_server_fkey FOREIGN KEY (server) REFERENCES public.turnlog_servers(id) ON DELETE CASCADE;
